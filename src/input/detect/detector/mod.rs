//! Cuts free text into records, one piece at a time. The kind of the next line says whether it is
//! for `one_liners` or `grids`, and `entries` makes the records of both.

mod entries;
mod grids;
mod one_liners;

use std::rc::Rc;

use super::divider::EmptyMark;
use super::line::TextLine;
use super::outbox::Outbox;
use super::pieces::Pieces;
use super::side_by_side::WideLines;
use super::situation::{Event, Situation};
use crate::input::Options;
use crate::input::brackets::Form;
use crate::input::records::{Entry, Item, Parsed, Piece, Progress, Stream};
use crate::input::source::Source;
use crate::input::text::classify::Kind;

/// All that the meaning of the next bytes depends on, between two boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Context {
    situation: Situation,
    empty_mark: EmptyMark,
    wide_lines: WideLines,
    progress: Progress,
}

pub(crate) struct Detector<'r> {
    pieces: Pieces<'r>,
    options: Rc<Options>,
    situation: Situation,
    empty_mark: EmptyMark,
    wide_lines: WideLines,
    outbox: Outbox,
}

impl Iterator for Detector<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            if let Some(item) = self.outbox.pop() {
                return Some(item);
            }
            if !self.take_piece() {
                self.outbox.release();
                return self.outbox.pop();
            }
        }
    }
}

impl<'r> Detector<'r> {
    pub fn new(source: Source<'r>, options: Rc<Options>, context: Context) -> Self {
        let Context { situation, empty_mark, wide_lines, progress } = context;
        let mut pieces = Pieces::new(source, Rc::clone(&options));
        pieces.stream.progress = progress;
        Self { pieces, options, situation, empty_mark, wide_lines, outbox: Outbox::default() }
    }

    pub fn stream(&mut self) -> &mut Stream<'r> {
        &mut self.pieces.stream
    }

    /// The context, unless something that was read is still waiting.
    pub fn context(&self) -> Option<Context> {
        if !self.outbox.is_empty() || !self.pieces.is_empty() {
            return None;
        }
        Some(Context {
            situation: self.situation,
            empty_mark: self.empty_mark,
            wide_lines: self.wide_lines,
            progress: self.pieces.stream.progress,
        })
    }

    fn note(&mut self, event: Event) {
        self.situation = self.situation.after(event);
    }

    /// Consumes one piece or more, and tells whether there was one.
    fn take_piece(&mut self) -> bool {
        // A client may be waiting for the answer to a one-line board, so its neighbour is left unread.
        let line = if self.situation.expects_one_line() {
            self.pieces.line(0)
        } else {
            self.pieces.line_among_others(0, None)
        };
        if let Err(error) = self.wide_lines.note(line.as_ref().ok(), &self.options) {
            self.outbox.pass_on(Item::Entry(Entry::of_error(error)));
        }
        if let Ok(line) = line {
            let count = self.take_line(line);
            self.pieces.consume(count);
            return true;
        }
        match self.pieces.pop() {
            Some(Piece::Value(parsed)) => self.take_value(parsed),
            Some(Piece::TooLong(_)) if self.situation == Situation::InOversizedGrid => {}
            Some(Piece::TooLong(error)) => {
                self.outbox.hand_out(Item::Entry(Entry::of_error(error)))
            }
            Some(Piece::Line(_)) | None => return false,
        }
        true
    }

    fn take_value(&mut self, parsed: Parsed) {
        let is_list = parsed.error.is_none() && parsed.form != Some(Form::Object);
        // A matrix over several lines is a grid, and may have a header and prose around it.
        if is_list && parsed.text().contains('\n') {
            self.note(Event::Grid);
            self.outbox.drop_header();
        } else {
            self.note(Event::OneLineBoard { has_tabs: false });
            self.refuse_prose();
        }
        self.note_empty_mark(EmptyMark::Other);
        self.outbox.hand_out(Item::Value(parsed));
    }

    /// Deals with the first line, and returns how many pieces that took.
    fn take_line(&mut self, line: TextLine) -> usize {
        if self.situation == Situation::InOversizedGrid {
            if line.kind.is_in_grid() || line.kind == Kind::Comment {
                return 1;
            }
            self.note(Event::Decoration);
        }
        match line.kind {
            Kind::Comment => {}
            Kind::Blank if line.is_tabs_alone(&self.options) => return self.take_tabs(line),
            Kind::Blank => self.take_gap(line, Event::BlankLine),
            Kind::Caption => self.take_gap(line, Event::Prose),
            Kind::Board => self.take_one_line_board(&line),
            Kind::EmptyBoard { doubtful: false } if self.empty_mark.allows(&line) => {
                self.take_one_line_board(&line)
            }
            // Any other line depends on whether it stands among one-line boards.
            _ if self.situation.expects_one_line() => self.take_line_among_boards(line),
            Kind::Counting => self.take_header_or_board(&line),
            Kind::Prose => {
                self.note(Event::Prose);
                self.outbox.hold_prose(line);
            }
            Kind::Row | Kind::LongRow | Kind::Rule | Kind::EmptyBoard { .. } => {
                return self.take_grid();
            }
        }
        1
    }

    /// A blank line or a caption, after which a grid may begin.
    fn take_gap(&mut self, line: TextLine, event: Event) {
        self.note(event);
        self.outbox.skip_prose();
        if !line.text().is_empty() {
            self.outbox.pass_on(Item::Skipped(line.passage));
        }
    }

    fn note_empty_mark(&mut self, shown: EmptyMark) {
        if let Err(error) = self.empty_mark.become_known(shown) {
            self.outbox.pass_on(Item::Entry(Entry::of_error(error)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first line of each record, with `v` for a value and `!` for a bad board.
    fn outline(text: &str) -> String {
        let detector =
            Detector::new(Source::new(text.as_bytes()), Rc::default(), Context::default());
        let records = detector.filter_map(|item| match item {
            Item::Value(parsed) => Some(format!("{}v", parsed.passage.line)),
            Item::Entry(Entry { line, board: Ok(_), .. }) => Some(line.to_string()),
            Item::Entry(Entry { line, .. }) => Some(format!("{line}!")),
            Item::Skipped(_) => None,
        });
        records.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn what_came_last_decides_how_a_line_is_read() {
        for (text, expected) in [
            ("Hello\nXO.\n...\n...\nGoodbye\nXO.\n...\n...", "2 6"),
            ("XO.\n\n...\n\n...", "1"),
            ("XO.\n...\n...\n\nXO.\n\n...\n\n...", "1 5! 7! 9!"),
            ("XO.\n...\n...\n\nA B C", "1"),
            ("XO.\n...\n...\nGoodbye\nA B C", "1 5!"),
            ("Hello\nXO.......\nGoodbye\n=====\nXO.", "1! 2 3! 5!"),
            ("Game 1:\nXO.......\n\nXO.\n...\n...", "2 4"),
            ("XO.\nXO.......\n[[1]]", "1! 2 3v"),
            ("X..   X..   XX.\n...   .O.   .O.\n...   ...   ...", "1 2 3 1!"),
            (
                "1 0 0  1 0 0  1 1 0\n0 0 0  0 2 0  0 2 0\n0 0 0  0 0 0  0 0 0\n\nXO.......",
                "1 2 3 1! 5",
            ),
            ("X.. X.. XX.\n... .O. .O.\n... ... ...", "1 2 3"),
            ("X..  X..  XX.\n...  .O.  .O.\n...  ...  ...\nX..  ...  ...", "1 2 3 4"),
            ("Hello\n[[1],\n [2]]\nGoodbye", "2v"),
            ("a,b,c,d,e,f,g,h,i\n1,2,0,0,0,0,0,0,0", "2"),
            ("0,1,2,3,4,5,6,7,8\n[1,2,0,0,0,0,0,0,0]", "1! 2v"),
        ] {
            assert_eq!(outline(text), expected, "\n{text}");
        }
    }
}
