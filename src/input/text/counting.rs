//! Whether cells count up or down, as the labels of rows and columns do.

use crate::input::cells::{Marks, Texts, bare};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Number(u32),
    /// In lower case.
    Letter(u8),
}

impl Label {
    /// `3`, `3:`, `C)`, `'c'`.
    fn of(cell: &str) -> Option<Self> {
        let cell = bare(cell);
        match cell.strip_suffix([':', '.', ')']).unwrap_or(&cell) {
            letter if matches!(letter.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']) => {
                Some(Self::Letter(letter.as_bytes()[0].to_ascii_lowercase()))
            }
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                digits.parse().ok().map(Self::Number)
            }
            _ => None,
        }
    }

    fn leads_to(self, next: Self) -> bool {
        match (self, next) {
            // One character a column: wide boards go on with 0 again, or in hexadecimal.
            (Self::Number(9), Self::Number(0) | Self::Letter(b'a')) => true,
            // Go and Gomoku boards have no column I.
            (Self::Letter(b'h'), Self::Letter(b'j')) => true,
            (Self::Number(this), Self::Number(next)) => this.checked_add(1) == Some(next),
            (Self::Letter(this), Self::Letter(next)) => this + 1 == next,
            _ => false,
        }
    }
}

pub(crate) fn is_label(cell: &str) -> bool {
    Label::of(cell).is_some()
}

/// Whether there are several cells, and they count up or down by one.
pub(crate) fn are_consecutive<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let mut labels = cells.into_iter().map(Label::of);
    let Some(Some(mut previous)) = labels.next() else { return false };
    let mut goes_up = true;
    let mut goes_down = true;
    let mut are_several = false;
    for label in labels {
        let Some(label) = label else { return false };
        goes_up = goes_up && previous.leads_to(label);
        goes_down = goes_down && label.leads_to(previous);
        if !goes_up && !goes_down {
            return false;
        }
        previous = label;
        are_several = true;
    }
    are_several
}

/// Whether the cells count, and cannot all be marks.
pub(crate) fn is_header<'a>(mut cells: impl Texts<'a>, marks: &Marks) -> bool {
    are_consecutive(cells.clone()) && !cells.all(|cell| marks.is_mark(cell))
}
