//! The inner loop of the parser: `[1,2,0]` and `[[1, 2], [0, "X"]]`.

use super::scanner::cell_end;
use super::tree::{Form, Tree};

pub(super) struct List {
    pub end: usize,
    pub form: Form,
    pub has_commas: bool,
}

/// Adds the list at `start` to the tree. `None` if it is anything but plain, and the tree then has
/// a part of it.
#[inline(never)]
pub(super) fn list(bytes: &[u8], start: usize, tree: &mut Tree) -> Option<List> {
    let node = tree.len();
    if bytes.get(start + 1).copied().and_then(closer).is_none() {
        let end = row(bytes, start, tree)?;
        return Some(List { end, form: Form::FLAT, has_commas: tree.len() > node + 2 });
    }
    let end = matrix(bytes, start, tree)?;
    Some(List { end, form: Form::MATRIX, has_commas: tree.len() > node + 3 })
}

/// Returns where the matrix ends.
#[inline(always)]
fn matrix(bytes: &[u8], start: usize, tree: &mut Tree) -> Option<usize> {
    let (node, closer) = (tree.len(), closer(*bytes.get(start)?)?);
    tree.push(start, start, Form::MATRIX);
    let mut at = start + 1;
    loop {
        let end = row(bytes, at, tree)?;
        if *bytes.get(end)? == closer {
            tree.close(node, end + 1, Form::MATRIX);
            return Some(end + 1);
        }
        at = after_comma(bytes, end)?;
    }
}

/// Returns where the row ends.
#[inline(always)]
fn row(bytes: &[u8], start: usize, tree: &mut Tree) -> Option<usize> {
    let (node, closer) = (tree.len(), closer(*bytes.get(start)?)?);
    tree.push(start, start, Form::FLAT);
    let mut at = start + 1;
    loop {
        let end = cell_end(bytes, at)?;
        tree.push(at, end, Form::CELL);
        if *bytes.get(end)? == closer {
            tree.close(node, end + 1, Form::FLAT);
            return Some(end + 1);
        }
        at = after_comma(bytes, end)?;
    }
}

#[inline(always)]
fn after_comma(bytes: &[u8], at: usize) -> Option<usize> {
    match bytes.get(at..at + 2)? {
        b", " => Some(at + 2),
        [b',', _] => Some(at + 1),
        _ => None,
    }
}

#[inline(always)]
fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        b'{' => Some(b'}'),
        _ => None,
    }
}
