//! Boards as text, in stages: split a line into `cells`; tell what kind of line it is (`lines`);
//! read a board that is on `one_line`; or gather a `block` of rows, list the `readings` of its
//! borders and `labels`, and require of the `grid` that exactly one fits.

pub(super) mod block;
pub(super) mod cells;
pub(super) mod grid;
pub(super) mod labels;
pub(super) mod lines;
pub(super) mod one_line;
mod readings;
