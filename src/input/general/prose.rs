//! The prose between two boards. It is skipped, unless it holds a board that would then be lost.

use std::rc::Rc;

use crate::input::Options;
use crate::input::find::{self, Found};
use crate::input::records::Entry;
use crate::{Board, Cell, ErrorKind, Rules};

/// With this much prose, the search of it does not wait for the next board.
const MOST_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Prose {
    /// It has an empty line for each line that was not prose, so that lines keep their numbers.
    pub text: String,
    pub first_line: u64,
    last_line: u64,
    board_above: Option<Board>,
}

impl Prose {
    pub fn has_room_for(&self, line: u64) -> bool {
        self.text.is_empty() || self.text.len() + self.lines_until(line) <= MOST_BYTES
    }

    fn lines_until(&self, line: u64) -> usize {
        line.saturating_sub(self.last_line) as usize
    }

    pub fn push(&mut self, text: &str, line: u64) {
        if self.text.is_empty() {
            self.first_line = line;
        } else {
            self.text.extend(std::iter::repeat_n('\n', self.lines_until(line)));
        }
        self.last_line = line;
        self.text.push_str(text);
    }

    pub fn has_board_above(&self) -> bool {
        self.board_above.is_some()
    }

    /// Notes the board that the next prose comes after.
    pub fn set_board_above(&mut self, board: &Board) {
        match &mut self.board_above {
            Some(above) if above.size() == board.size() => {
                above.cells_mut().copy_from_slice(board.cells());
            }
            above => *above = Some(board.clone()),
        }
    }

    /// Forgets the prose, and returns a bad record for each board in it. A legend with no marks is
    /// no loss, and neither is a caption that repeats the board above or below it.
    pub fn take_lost_boards(&mut self, below: Option<&Board>, options: &Options) -> Vec<Entry> {
        let above = self.board_above.as_ref();
        let size_of_neighbour = below.or(above).map(Board::size);
        let size = options.size.or(size_of_neighbour).or(Rules::default().size());
        let mut lost = Vec::new();
        if size.is_some_and(|size| find::may_hold_board(&self.text, size, &options.marks)) {
            let options = Rc::new(Options { size, ..options.clone() });
            for found in find::every_board(&self.text, &options) {
                let Ok(board) = &found.entry.board else { continue };
                let is_legend = board.count(Cell::Empty) == board.size().area();
                let is_caption = [above, below].contains(&Some(board));
                if !is_legend && !is_caption {
                    lost.push(self.refusal(&found));
                }
            }
        }
        self.text.clear();
        lost
    }

    fn refusal(&self, found: &Found) -> Entry {
        let hint = if found.is_flat {
            "put the board on a line of its own, or pass --find to take only boards that show their rows"
        } else {
            "to take just the boards, and skip all else, pass --find"
        };
        let error = ErrorKind::Ambiguous.because("this text may be a remark, but it holds a board");
        Entry::new(self.first_line + found.entry.line - 1, Err(error.with_hint(hint)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_in_prose_is_lost_unless_it_is_a_legend_or_a_neighbour() {
        let above = "X../.../...".parse().unwrap();
        let below = "XO./.../...".parse().unwrap();
        for (text, lost) in [
            ("Move 120 of game 102021", 0),
            ("so XXX/OO./... wins", 1),
            ("from XX./OO./... to XXXOO....", 2),
            ("Final: X X X O O 6 7 8 9", 1),
            ("cells are 123/456/789", 0),
            ("from X../.../... to XO./.../...", 0),
        ] {
            let mut prose = Prose::default();
            prose.set_board_above(&above);
            prose.push("Hello", 4);
            prose.push(text, 7);
            let entries = prose.take_lost_boards(Some(&below), &Options::default());
            let lines: Vec<_> = entries.iter().map(|entry| entry.line).collect();
            assert_eq!(lines, vec![7; lost], "{text}");
        }
    }
}
