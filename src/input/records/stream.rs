//! Free text as a stream of pieces: values one after another or in an array, and lines. It knows
//! where to go on after a broken value.

use super::framed::{Array, Framed, Trailing};
use super::prefix;
use crate::Error;
use crate::input::brackets::{Form, Parser, Scanner, Value};
use crate::input::source::{Passage, Source};

pub(crate) struct Stream<'r> {
    pub source: Source<'r>,
    pub progress: Progress,
    hash_comments: bool,
    /// How many levels of lists one record has. A list of such lists is an array of records.
    levels: usize,
}

pub(crate) enum Piece<Line = Passage> {
    Value(Framed),
    Line(Line),
    TooLong(Error),
}

/// Where the stream stands between two pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    place: Place,
    /// An array may have been broken into, so its closing bracket may still turn up.
    may_be_unclosed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Place {
    #[default]
    LineStart,
    /// Another value follows the last on its line.
    MidLine,
    InArray(Array),
    /// The rest of a broken value is yet to be skipped.
    InBrokenValue,
}

impl<'r> Stream<'r> {
    pub fn new(source: Source<'r>, hash_comments: bool, levels: usize) -> Self {
        Self { source, progress: Progress::default(), hash_comments, levels }
    }

    pub fn is_at_line_start(&self) -> bool {
        self.progress.place == Place::LineStart
    }

    /// Consumes the next piece. Where a line begins with a value, `is_value` may say that it is
    /// rather a line of text.
    pub fn next(&mut self, is_value: impl FnOnce(&Framed, &mut Source) -> bool) -> Option<Piece> {
        if self.recover() {
            return Some(Piece::Line(self.source.passage(0..0)));
        }
        let framed = self.resume().or_else(|| {
            let start = prefix::value_start(&mut self.source, self.hash_comments)?;
            Some(self.open(start)).filter(|framed| is_value(framed, &mut self.source))
        });
        let end = if framed.is_none() { self.source.line_end(0) } else { 0 };
        if let Some(error) = self.source.take_overflow() {
            self.abandon();
            return Some(Piece::TooLong(error));
        }
        if let Some(framed) = framed {
            self.pass(&framed);
            return Some(Piece::Value(framed));
        }
        self.source.byte(0)?;
        let line = self.source.passage(0..end);
        self.source.skip_line();
        Some(Piece::Line(line))
    }

    /// The elements after the one that was read last, if there are at most `most` and each passes
    /// the test. It looks no further than the first that fails, and consumes nothing.
    pub fn rest_of_array(
        &mut self,
        most: usize,
        test: impl Fn(Value) -> bool,
    ) -> Option<Vec<String>> {
        let Place::InArray(array) = self.progress.place else { return None };
        let mut elements = Vec::new();
        let mut at = 0;
        loop {
            let element = self.element_at(at, array);
            if element.error.is_some() {
                return None;
            }
            if element.array.is_none() {
                return Some(elements);
            }
            if elements.len() == most || !test(element.value()) {
                return None;
            }
            elements.push(element.text().to_owned());
            at = element.span.end;
        }
    }

    /// Parses the value at `start`, or its first element if it is an array of records.
    fn open(&mut self, start: usize) -> Framed {
        let mut parser = Parser::new(Scanner::new(&mut self.source, start, self.hash_comments));
        let Some(closer) = parser.open_array(self.levels) else {
            let form = parser.parse();
            return Framed::new(parser, start, form, None);
        };
        parser.scan.skip_space();
        parser.depth = 1;
        let first = parser.scan.at;
        let form = parser.parse();
        let end = parser.scan.at;
        let array = Array { closer, delimiter: parser.delimiter, is_first: true };
        // Until a comma shows that this is an array, it may be a line cut off after its `[`.
        if let Err(error) = form.and_then(|_| parser.next_item(closer)) {
            return Framed::new(parser, start, Err(error), None);
        }
        parser.scan.at = end;
        Framed::new(parser, first, form, Some(array))
    }

    /// The next value, if the stream is inside an array or in the middle of a line.
    fn resume(&mut self) -> Option<Framed> {
        if let Some(element) = self.element() {
            return Some(element);
        }
        (self.progress.place == Place::MidLine).then(|| self.open(0))
    }

    /// Consumes the next element, good or broken, if the current array has one.
    pub fn next_in_array(&mut self) -> Option<Framed> {
        let element = self.element()?;
        self.pass(&element);
        Some(element)
    }

    /// The next element of the current array, which is not consumed. The array's end is.
    fn element(&mut self) -> Option<Framed> {
        let Place::InArray(array) = self.progress.place else { return None };
        let framed = self.element_at(0, array);
        if framed.array.is_some() || framed.error.is_some() {
            return Some(framed);
        }
        self.pass(&framed);
        None
    }

    /// The element after this offset, or else the end of the array as a value that is in none.
    fn element_at(&mut self, at: usize, Array { closer, delimiter, .. }: Array) -> Framed {
        let mut parser = Parser::new(Scanner::new(&mut self.source, at, self.hash_comments));
        parser.delimiter = delimiter;
        parser.depth = 1;
        let has_more = parser.next_item(closer);
        if has_more == Ok(true) {
            parser.scan.skip_space();
            if !parser.scan.eat(closer) {
                let start = parser.scan.at;
                let form = parser.parse();
                let array = Array { closer, delimiter: parser.delimiter, is_first: false };
                return Framed::new(parser, start, form, Some(array));
            }
        }
        Framed::new(parser, at, has_more.map(|_| Form::Mixed), None)
    }

    fn pass(&mut self, framed: &Framed) {
        if framed.error.is_some() {
            self.source.consume(framed.span.start);
            return self.abandon();
        }
        self.source.consume(framed.next);
        self.progress.place = match (framed.array, framed.trailing) {
            (Some(array), _) => Place::InArray(array),
            (None, Trailing::Value) => Place::MidLine,
            (None, _) => Place::LineStart,
        };
    }

    /// Gives up on the record that begins on the current line.
    fn abandon(&mut self) {
        self.progress = Progress { place: Place::InBrokenValue, may_be_unclosed: true };
    }

    /// Skips what is left of a broken value: its first line, and all that follow while they start
    /// with white space or a closing bracket. Tells whether the last of them was blank.
    ///
    /// This waits for the next record's turn, so that the error is out even if the line never ends.
    fn recover(&mut self) -> bool {
        let source = &mut self.source;
        let progress = &mut self.progress;
        let may_close = progress.place == Place::LineStart && progress.may_be_unclosed;
        let mut was_blank = false;
        if progress.place == Place::InBrokenValue {
            progress.place = Place::LineStart;
            source.skip_line();
            while let Some(first @ (b' ' | b'\t' | b'\n' | b']' | b')' | b'}')) = source.byte(0) {
                was_blank = first == b'\n';
                source.skip_line();
            }
        } else if may_close && source.byte(0) == Some(b']') {
            progress.may_be_unclosed = false;
            source.skip_line();
        }
        was_blank
    }
}
