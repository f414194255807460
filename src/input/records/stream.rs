//! Free text as a stream of pieces: values one after another or in an array, and lines. It knows
//! where to go on after a broken value.

use super::parsed::{Array, Parsed, Trailing};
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
    Value(Parsed),
    Line(Line),
    TooLong(Error),
}

/// Where the stream stands between two pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    place: Standing,
    /// An array may have been broken into, so its closing bracket may still turn up.
    may_be_unclosed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Standing {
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
        self.progress.place == Standing::LineStart
    }

    /// Consumes the next piece. Where a line begins with a value, `is_value` may say that it is
    /// rather a line of text.
    pub fn next(&mut self, is_value: impl FnOnce(&Parsed, &mut Source) -> bool) -> Option<Piece> {
        if self.recover() {
            return Some(Piece::Line(self.source.passage(0..0)));
        }
        let mut parsed = self.resume();
        if parsed.is_none()
            && let Some(start) = prefix::value_start(&mut self.source, self.hash_comments)
        {
            let value = self.open(start);
            if is_value(&value, &mut self.source) {
                parsed = Some(value);
            }
        }
        let end = if parsed.is_none() { self.source.line_end(0) } else { 0 };
        if let Some(error) = self.source.take_overflow() {
            self.abandon();
            return Some(Piece::TooLong(error));
        }
        if let Some(parsed) = parsed {
            self.pass(&parsed);
            return Some(Piece::Value(parsed));
        }
        self.source.byte(0)?;
        let line = self.source.passage(0..end);
        self.source.consume_line(end);
        Some(Piece::Line(line))
    }

    /// The elements after the one that was read last, if there are at most `most` and each passes
    /// the test. It looks no further than the first that fails, and consumes nothing.
    pub fn rest_of_array(
        &mut self,
        most: usize,
        test: impl Fn(Value) -> bool,
    ) -> Option<Vec<String>> {
        let Standing::InArray(array) = self.progress.place else { return None };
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
    fn open(&mut self, start: usize) -> Parsed {
        let mut parser = Parser::new(Scanner::new(&mut self.source, start, self.hash_comments));
        let Some(closer) = parser.open_array(self.levels) else {
            let form = parser.parse();
            return Parsed::new(parser, start, form, None);
        };
        parser.scan.skip_space();
        parser.depth = 1;
        let first = parser.scan.at;
        let form = parser.parse();
        let end = parser.scan.at;
        let array = Array { closer, delimiter: parser.delimiter, is_first: true };
        // Until a comma shows that this is an array, it may be a line cut off after its `[`.
        if let Err(error) = form.and_then(|_| parser.next_item(closer)) {
            return Parsed::new(parser, start, Err(error), None);
        }
        parser.scan.at = end;
        Parsed::new(parser, first, form, Some(array))
    }

    /// The next value, if the stream is inside an array or in the middle of a line.
    fn resume(&mut self) -> Option<Parsed> {
        if let Some(element) = self.element() {
            return Some(element);
        }
        (self.progress.place == Standing::MidLine).then(|| self.open(0))
    }

    /// Consumes the next element, good or broken, if the current array has one.
    pub fn next_in_array(&mut self) -> Option<Parsed> {
        let element = self.element()?;
        self.pass(&element);
        Some(element)
    }

    /// The next element of the current array, which is not consumed. The array's end is.
    fn element(&mut self) -> Option<Parsed> {
        let Standing::InArray(array) = self.progress.place else { return None };
        let parsed = self.element_at(0, array);
        if parsed.array.is_some() || parsed.error.is_some() {
            return Some(parsed);
        }
        self.pass(&parsed);
        None
    }

    /// The element after this offset, or else the end of the array as a value that is in none.
    fn element_at(&mut self, at: usize, Array { closer, delimiter, .. }: Array) -> Parsed {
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
                return Parsed::new(parser, start, form, Some(array));
            }
        }
        Parsed::new(parser, at, has_more.map(|_| Form::Mixed), None)
    }

    fn pass(&mut self, parsed: &Parsed) {
        if parsed.error.is_some() {
            self.source.consume(parsed.span.start);
            return self.abandon();
        }
        self.source.consume(parsed.next);
        self.progress.place = match (parsed.array, parsed.trailing) {
            (Some(array), _) => Standing::InArray(array),
            (None, Trailing::Value) => Standing::MidLine,
            (None, _) => Standing::LineStart,
        };
    }

    /// Gives up on the record that begins on the current line.
    fn abandon(&mut self) {
        self.progress = Progress { place: Standing::InBrokenValue, may_be_unclosed: true };
    }

    /// Skips what is left of a broken value: its first line, and all that follow while they start
    /// with white space or a closing bracket. Tells whether the last of them was blank.
    ///
    /// This waits for the next record's turn, so that the error is out even if the line never ends.
    fn recover(&mut self) -> bool {
        let source = &mut self.source;
        let progress = &mut self.progress;
        let may_close = progress.place == Standing::LineStart && progress.may_be_unclosed;
        let mut was_blank = false;
        if progress.place == Standing::InBrokenValue {
            progress.place = Standing::LineStart;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Each piece with a bar after it. A line is in `<>`, and a broken value is `!`.
    fn pieces(text: &str) -> String {
        let mut stream = Stream::new(Source::new(text.as_bytes()), true, 2);
        let pieces = std::iter::from_fn(|| stream.next(|_, _| true)).map(|piece| match piece {
            Piece::Value(parsed) if parsed.error.is_none() => parsed.text().to_owned(),
            Piece::Value(_) | Piece::TooLong(_) => "!".to_owned(),
            Piece::Line(line) => format!("<{}>", line.text),
        });
        pieces.collect::<Vec<_>>().join("|")
    }

    #[test]
    fn text_is_cut_into_values_and_lines() {
        for (text, expected) in [
            ("[1] [2]\nXO.\n", "[1]|[2]|<XO.>"),
            ("[[1],\n [2]]\n", "[[1],\n [2]]"),
            ("[[[1]], [[2]]]\n", "[[1]]|[[2]]"),
            ("[{\"a\":1},\n {\"a\":2}]\nbye", "{\"a\":1}|{\"a\":2}|<bye>"),
            ("{\"a\":[1}\n  2]\n[3]\n", "!|[3]"),
        ] {
            assert_eq!(pieces(text), expected, "\n{text}");
        }
    }
}
