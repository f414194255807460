//! A stream of values: one after another, or the elements of an array, and where to go on after a
//! broken one.

use super::framed::{Array, Framed, Trailing};
use crate::input::brackets::{Form, Parser, Scanner, Tree, Value};
use crate::input::source::Source;

pub(crate) struct Stream {
    pub progress: Progress,
    /// The value that was parsed last.
    tree: Tree,
    pub hash_comments: bool,
    /// How many levels of lists one record has. A list of such lists is an array of records.
    levels: usize,
}

/// Where the stream stands between two records.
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

impl Stream {
    pub fn new(hash_comments: bool, levels: usize) -> Self {
        Self { progress: Progress::default(), tree: Tree::default(), hash_comments, levels }
    }

    /// The parts of the value that was parsed last.
    pub fn value<'a>(&'a self, framed: &Framed, source: &'a Source) -> Value<'a> {
        self.tree.root(&source.window()[framed.origin..])
    }

    /// Parses the value at `at`, or its first element if it is an array of records.
    pub fn open(&mut self, source: &mut Source, at: usize) -> Framed {
        let levels = self.levels;
        let mut parser = self.parser(source, at);
        let Some(closer) = parser.open_array(levels) else {
            let form = parser.parse();
            let depth = parser.depth;
            let mut framed = Framed::new(at..parser.scan.at, form);
            framed.broke_deep =
                form.is_err() && (depth > 1 || source.text(framed.span.clone()).contains('{'));
            self.find_trailing(&mut framed, source);
            return framed;
        };
        parser.scan.skip_space();
        let mut first = element(&mut parser, closer, 0);
        // Until a comma shows that this is an array, it may be a line cut off after its `[`.
        if let Err(error) = first.form.and_then(|_| parser.next_item(closer)) {
            first = Framed { origin: first.origin, ..Framed::new(at..parser.scan.at, Err(error)) };
        }
        first
    }

    /// The next value, if the stream is inside an array or in the middle of a line.
    pub fn resume(&mut self, source: &mut Source) -> Option<Framed> {
        if let Place::InArray(array) = self.progress.place {
            let framed = self.next_element(source, array);
            if framed.array.is_some() || !framed.is_whole() {
                return Some(framed);
            }
            self.pass(source, &framed);
        }
        (self.progress.place == Place::MidLine).then(|| self.open(source, 0))
    }

    /// The next element, or else the end of the array as a value that is in none.
    fn next_element(&mut self, source: &mut Source, array: Array) -> Framed {
        let mut parser = self.parser(source, 0);
        parser.delimiter = array.delimiter;
        let has_more = parser.next_item(array.closer);
        if has_more == Ok(true) {
            parser.scan.skip_space();
            if !parser.scan.eat(array.closer) {
                return element(&mut parser, array.closer, Array::MANY.min(array.index + 1));
            }
        }
        let mut end = Framed::new(0..parser.scan.at, has_more.map(|_| Form::Mixed));
        self.tree.begin(0);
        self.find_trailing(&mut end, source);
        end
    }

    fn find_trailing(&self, framed: &mut Framed, source: &mut Source) {
        if framed.form.is_err() {
            return;
        }
        let mut scan = Scanner::new(source, framed.span.end, self.hash_comments);
        scan.skip_inline_space();
        if scan.eat(b',') || scan.eat(b';') {
            scan.skip_inline_space();
        }
        framed.trailing = match scan.peek() {
            None | Some(b'\n') => Trailing::NewLine,
            Some(b'[' | b'(' | b'{' | b'"') => Trailing::Value,
            Some(_) => Trailing::Text,
        };
        scan.eat(b'\n');
        framed.next = scan.at;
    }

    fn parser<'s, 'r>(
        &mut self,
        source: &'s mut Source<'r>,
        at: usize,
    ) -> Parser<'_, &'s mut Source<'r>> {
        Parser::new(Scanner::new(source, at, self.hash_comments), &mut self.tree)
    }

    /// Consumes a value that has been read.
    pub fn pass(&mut self, source: &mut Source, framed: &Framed) {
        if !framed.is_whole() {
            source.consume(framed.span.start);
            return self.abandon();
        }
        source.consume(framed.next);
        self.progress.place = match (framed.array, framed.trailing) {
            (Some(array), _) => Place::InArray(array),
            (None, Trailing::Value) => Place::MidLine,
            (None, _) => Place::LineStart,
        };
    }

    /// Whether the next line is a record of its own.
    pub fn is_at_line_start(&self) -> bool {
        self.progress.place == Place::LineStart
    }

    /// Gives up on the record that begins on the current line.
    pub fn abandon(&mut self) {
        self.progress = Progress { place: Place::InBrokenValue, may_be_unclosed: true };
    }

    /// Skips what is left of a broken value: its first line, and all that follow while they start
    /// with white space or a closing bracket. Tells whether the last of them was blank.
    ///
    /// This waits for the next record's turn, so that the error is out even if the line never ends.
    pub fn recover(&mut self, source: &mut Source) -> bool {
        let mut was_blank = false;
        match self.progress.place {
            Place::InBrokenValue => {
                self.progress.place = Place::LineStart;
                source.skip_line();
                while let Some(first @ (b' ' | b'\t' | b'\n' | b']' | b')' | b'}')) = source.byte(0)
                {
                    was_blank = first == b'\n';
                    source.skip_line();
                }
            }
            Place::LineStart if self.progress.may_be_unclosed && source.byte(0) == Some(b']') => {
                self.progress.may_be_unclosed = false;
                source.skip_line();
            }
            _ => {}
        }
        was_blank
    }
}

fn element(parser: &mut Parser<&mut Source>, closer: u8, index: u8) -> Framed {
    let start = parser.scan.at;
    parser.depth = 1;
    let form = parser.parse();
    let array = Array { closer, delimiter: parser.delimiter, index };
    Framed { array: Some(array), ..Framed::new(start..parser.scan.at, form) }
}
