//! Boards as text, in stages:
//!
//! 1. `cells` splits a line, and `lines` tells what kind of line it is.
//! 2. `one_line` reads a board that is on one.
//! 3. Otherwise a `block` of lines sheds what is surely decoration (`strokes`, `margin`, `border`),
//! 4. `readings` lists the ways to take its borders and `labels`,
//! 5. and `grid` requires that exactly one of them fits; if none does, `misfit` says why.

mod block;
mod border;
pub(super) mod cells;
pub(super) mod grid;
mod labels;
pub(super) mod lines;
mod margin;
mod misfit;
pub(super) mod one_line;
mod readings;
mod strokes;
