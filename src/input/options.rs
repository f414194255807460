//! How boards are written.

use super::MAX_FRAMED_SIDE;
use super::marks::Marks;
use crate::order::Order;
use crate::{Rules, Size};

/// How boards are written. The default expects 3x3 with the usual marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The size of every board; `None` takes each in the shape it comes in.
    pub size: Option<Size>,
    /// How the three kinds of cell are spelled.
    pub marks: Marks,
    /// The input lists columns in place of rows, flat boards included.
    pub by_column: bool,
    /// The bottom row comes first.
    pub bottom_up: bool,
    /// Takes an outer row or column that counts up or down for labels.
    pub labels: bool,
    /// The key of the board in an object.
    pub board_key: String,
}

impl Options {
    /// The usual reading of boards of `size`, or of any size.
    pub fn new(size: Option<Size>) -> Self {
        Self {
            size,
            marks: Marks::default(),
            by_column: false,
            bottom_up: false,
            labels: false,
            board_key: "board".to_owned(),
        }
    }

    /// The number of lines and of cells on a line, as the text has them.
    pub(super) fn written_size(&self) -> Option<Size> {
        self.size.map(|size| if self.by_column { size.transposed() } else { size })
    }

    pub(super) fn order(&self, is_flat: bool) -> Order {
        Order { by_column: self.by_column, bottom_up: self.bottom_up, is_flat }
    }

    pub(super) fn width(&self) -> Option<usize> {
        self.written_size().map(Size::columns)
    }

    pub(super) fn area(&self) -> Option<usize> {
        self.size.map(Size::area)
    }

    /// How many cells of one line are worth keeping: any more, and it is no row and no board.
    pub(super) fn cell_limit(&self) -> usize {
        MAX_FRAMED_SIDE.max(self.area().unwrap_or(0) + 2) + 1
    }

    /// Whether `# ` begins a comment, as it does unless it is a mark.
    pub(super) fn has_hash_comments(&self) -> bool {
        !self.marks.claims('#')
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Rules::default().size())
    }
}
