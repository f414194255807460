//! The inner loops of the parser, for what is written as JSON usually is and has arrived whole:
//! `[1,2,0]`, `[[1, 2], [0, "X"]]` and `"board":`. Each returns `None` for anything else.

use super::scanner::{cell_end, string_end};
use super::tree::{Form, Tree};

pub(super) struct List {
    pub end: usize,
    pub form: Form,
    pub has_commas: bool,
}

/// Adds the list at `start` to the tree, or a part of it if it is not plain.
#[inline(never)]
pub(super) fn list(bytes: &[u8], start: usize, tree: &mut Tree) -> Option<List> {
    let node = tree.len();
    if bytes.get(start + 1) != Some(&b'[') {
        let end = row(bytes, start, tree)?;
        return Some(List { end, form: Form::FLAT, has_commas: tree.len() > node + 2 });
    }
    let end = matrix(bytes, start, tree)?;
    Some(List { end, form: Form::MATRIX, has_commas: tree.len() > node + 3 })
}

/// Where the key at `start` ends, if its colon comes next.
#[inline]
pub(super) fn key(bytes: &[u8], start: usize) -> Option<usize> {
    string_end(bytes, start).filter(|&end| bytes.get(end) == Some(&b':'))
}

/// Returns where the matrix ends.
#[inline(always)]
fn matrix(bytes: &[u8], start: usize, tree: &mut Tree) -> Option<usize> {
    let node = open(bytes, start, tree)?;
    let mut at = start + 1;
    loop {
        let end = row(bytes, at, tree)?;
        if *bytes.get(end)? == b']' {
            tree.close(node, end + 1, Form::MATRIX);
            return Some(end + 1);
        }
        at = after_comma(bytes, end)?;
    }
}

/// Returns where the row ends.
#[inline(always)]
fn row(bytes: &[u8], start: usize, tree: &mut Tree) -> Option<usize> {
    let node = open(bytes, start, tree)?;
    let mut at = start + 1;
    loop {
        let end = cell_end(bytes, at)?;
        let next = *bytes.get(end)?;
        tree.push(at, end, Form::CELL);
        if next == b']' {
            tree.close(node, end + 1, Form::FLAT);
            return Some(end + 1);
        }
        at = after_comma(bytes, end)?;
    }
}

/// Returns the list's node.
#[inline(always)]
fn open(bytes: &[u8], start: usize, tree: &mut Tree) -> Option<usize> {
    let node = (*bytes.get(start)? == b'[').then_some(tree.len())?;
    tree.push(start, start, Form::Mixed);
    Some(node)
}

#[inline(always)]
fn after_comma(bytes: &[u8], at: usize) -> Option<usize> {
    if *bytes.get(at)? != b',' {
        return None;
    }
    Some(if *bytes.get(at + 1)? == b' ' { at + 2 } else { at + 1 })
}
