//! Boards as text, in stages:
//!
//! 1. `split` cuts a line at its `separator` into a `row` of cells, without their `ornaments`.
//!    `classify` tells what kind of line it is.
//! 2. `one_line` reads a board that is on one.
//! 3. Otherwise the lines make a `block`, without the `strokes` that are rules or a `margin`.
//! 4. `labels` and `borders` propose the ways to read it,
//! 5. and `grid` chooses: exactly one must fit. If none does, `diagnose` says why.

mod block;
mod borders;
mod cells;
pub(super) mod classify;
mod counting;
mod diagnose;
pub(super) mod grid;
mod labels;
mod margin;
pub(super) mod one_line;
mod ornaments;
mod row;
mod separator;
mod spaces;
mod split;
mod string;
mod strokes;

pub(super) use self::cells::{
    characters, is_made_of_marks, is_mostly_marks, is_one_character, spaces_are_cells,
};
pub(super) use self::counting::{are_consecutive, is_label};
pub(super) use self::margin::split_margin;
pub(super) use self::row::Row;
pub(super) use self::separator::{Separator, is_bar};
pub(super) use self::string::{string_board, string_is_board};
pub(super) use self::strokes::is_stroked;
