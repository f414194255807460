//! An array of two or three boards may be the one-hot planes of one.

use crate::input::brackets::{Form, Value};
use crate::input::planes::{bit, is_one_hot_row};
use crate::input::warning::{WarningKind, Warnings};

/// What the elements of the current array have in common, while they may be planes.
#[derive(Default)]
pub(super) struct OneHotWatch {
    /// The line of the array, and how many elements it has had.
    line: u64,
    count: usize,
    /// The cells that some element has set, until two set the same one.
    taken: Option<Vec<bool>>,
    /// Whether each element could be a row of cells that are one-hot lists.
    are_channels: bool,
}

impl OneHotWatch {
    /// Takes note of the element with this index.
    pub fn element(&mut self, index: u8, value: Value, line: u64) {
        let bits = value.leaves().map(bit).collect::<Option<Vec<_>>>();
        let Some(bits) = bits.filter(|_| value.form() == Form::MATRIX) else {
            return *self = Self::default();
        };
        if index == 0 {
            *self =
                Self { line, count: 0, taken: Some(vec![false; bits.len()]), are_channels: true };
        }
        self.count += 1;
        self.are_channels &= is_one_hot_row(value) && bits.iter().filter(|&&bit| bit).count() == 3;
        self.taken.take_if(|taken| {
            taken.len() != bits.len() || taken.iter().zip(&bits).any(|(&taken, &bit)| taken && bit)
        });
        for (taken, bit) in self.taken.iter_mut().flatten().zip(bits) {
            *taken |= bit;
        }
    }

    /// The array has ended, if there was one.
    pub fn end(&mut self, warnings: &Warnings) {
        let are_planes = self.taken.is_some() && matches!(self.count, 2 | 3);
        if are_planes || (self.are_channels && self.count == 3) {
            warnings.add(WarningKind::Planes, self.line);
        }
        self.count = 0;
    }
}
