//! The inner loops of the parser, for what is written as JSON usually is and has arrived whole:
//! `[1,2,0]`, `[[1, 2], [0, "X"]]`, and an object of such values. Each writes into `nodes`, and
//! returns `None` for anything else or if the nodes are too few.

use super::scanner::{cell_end, string_end};
use super::tree::{Form, Node};

/// How many brackets may be open in a plain value.
pub(super) const DEPTH: usize = 3;

pub(super) struct Parsed {
    pub end: usize,
    pub form: Form,
    /// How many nodes it has, with its own.
    pub nodes: usize,
}

impl Parsed {
    pub fn has_commas(&self) -> bool {
        self.nodes > if self.form == Form::MATRIX { 3 } else { 2 }
    }
}

#[inline(never)]
pub(super) fn brackets(bytes: &[u8], start: usize, nodes: &mut [Node]) -> Option<Parsed> {
    match bytes.get(start)? {
        b'[' => list(bytes, start, nodes),
        b'{' => object(bytes, start, nodes),
        _ => None,
    }
}

#[inline(always)]
fn object(bytes: &[u8], start: usize, nodes: &mut [Node]) -> Option<Parsed> {
    let mut count = 1;
    let mut at = start + 1;
    loop {
        let key_end = string_end(bytes, at)?;
        *nodes.get_mut(count)? = Node::new(at, key_end, 0, Form::CELL);
        let value = field_value(bytes, after(b':', bytes, key_end)?, &mut nodes[count + 1..])?;
        count += 1 + value.nodes;
        if *bytes.get(value.end)? == b'}' {
            nodes[0] = Node::new(start, value.end + 1, count - 1, Form::Object);
            return Some(Parsed { end: value.end + 1, form: Form::Object, nodes: count });
        }
        at = after(b',', bytes, value.end)?;
    }
}

#[inline(always)]
fn field_value(bytes: &[u8], start: usize, nodes: &mut [Node]) -> Option<Parsed> {
    if *bytes.get(start)? == b'[' {
        return list(bytes, start, nodes);
    }
    let end = cell_end(bytes, start)?;
    *nodes.first_mut()? = Node::new(start, end, 0, Form::CELL);
    Some(Parsed { end, form: Form::CELL, nodes: 1 })
}

#[inline(always)]
fn list(bytes: &[u8], start: usize, nodes: &mut [Node]) -> Option<Parsed> {
    if *bytes.get(start + 1)? == b'[' {
        matrix(bytes, start, nodes)
    } else {
        row(bytes, start, nodes)
    }
}

#[inline(always)]
fn matrix(bytes: &[u8], start: usize, nodes: &mut [Node]) -> Option<Parsed> {
    let mut count = 1;
    let mut at = start + 1;
    while *bytes.get(at)? == b'[' {
        let row = row(bytes, at, nodes.get_mut(count..)?)?;
        count += row.nodes;
        if *bytes.get(row.end)? == b']' {
            nodes[0] = Node::new(start, row.end + 1, count - 1, Form::MATRIX);
            return Some(Parsed { end: row.end + 1, form: Form::MATRIX, nodes: count });
        }
        at = after(b',', bytes, row.end)?;
    }
    None
}

#[inline(always)]
fn row(bytes: &[u8], start: usize, nodes: &mut [Node]) -> Option<Parsed> {
    let (own, cells) = nodes.split_first_mut()?;
    let mut at = start + 1;
    for (index, cell) in cells.iter_mut().enumerate() {
        let end = cell_end(bytes, at)?;
        *cell = Node::new(at, end, 0, Form::CELL);
        if *bytes.get(end)? == b']' {
            *own = Node::new(start, end + 1, index + 1, Form::FLAT);
            return Some(Parsed { end: end + 1, form: Form::FLAT, nodes: index + 2 });
        }
        at = after(b',', bytes, end)?;
    }
    None
}

/// Passes the sign at `at`, and a space if one follows.
#[inline(always)]
fn after(sign: u8, bytes: &[u8], at: usize) -> Option<usize> {
    if *bytes.get(at)? != sign {
        return None;
    }
    Some(if *bytes.get(at + 1)? == b' ' { at + 2 } else { at + 1 })
}
