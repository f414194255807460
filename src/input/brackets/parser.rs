//! One lenient grammar for the brackets of every language.
//!
//! Any bracket opens a list, and `{` before a key opens an object. A name before a bracket is
//! skipped (`vec![…]`), and a call with one argument is that argument (`Some('X')`,
//! `array(…, dtype=int8)`). A call with only keyword arguments is an object, as Python prints a
//! dataclass. A semicolon ends a row, as in `[1 2; 0 1]`.

use std::ops::Range;

use super::scanner::SyntaxError::{self, Expected};
use super::scanner::{Bytes, Scanner};
use super::tree::{Form, Tree};
use crate::input::MAX_DEPTH;

/// A value separates its items by commas or by white space, never by both. That is how a line that
/// was cut off is told from one that goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    Unknown,
    Commas,
    Spaces,
    /// For text that is known to be one line, where a mix is harmless.
    Either,
}

/// The value at the start of a text, and its length.
pub(crate) fn parse(text: &str, hash_comments: bool) -> Option<(Tree, usize)> {
    let mut parser = Parser::new(Scanner::new(text, 0, hash_comments));
    parser.parse().ok().map(|_| (parser.tree, parser.scan.at))
}

pub(crate) struct Parser<T> {
    pub scan: Scanner<T>,
    pub delimiter: Delimiter,
    /// How many brackets are open.
    pub depth: usize,
    pub tree: Tree,
    /// Where the value in the tree begins.
    pub origin: usize,
}

impl<T: Bytes> Parser<T> {
    pub fn new(scan: Scanner<T>) -> Self {
        let origin = scan.at;
        Self { scan, delimiter: Delimiter::Unknown, depth: 0, tree: Tree::default(), origin }
    }

    /// Parses one value into the tree, and looks no further than its closing bracket.
    pub fn parse(&mut self) -> Result<Form, SyntaxError> {
        self.origin = self.scan.at;
        let form = self.value();
        self.tree.discard_if_too_large(0, self.end());
        form
    }

    /// The offset that the parser has come to, as the tree counts.
    fn end(&self) -> usize {
        self.scan.at - self.origin
    }

    /// If a list opens here whose items are objects, or lists `levels` deep, passes its bracket
    /// and returns the closing one.
    pub fn open_array(&mut self, levels: usize) -> Option<u8> {
        let start = self.scan.at;
        let mut outer = None;
        let mut lists = 0;
        for _ in 0..MAX_DEPTH {
            let is_named = !self.scan.is_at_opener();
            if is_named && !self.scan.name() {
                break;
            }
            let closer = self.scan.open();
            let is_object = (outer.is_none() || lists == 1) && self.opens_object(closer, is_named);
            let is_call = is_named && closer == b')';
            if outer.is_none() && (is_object || is_call) {
                break;
            }
            let (outer_closer, inside) = *outer.get_or_insert((closer, self.scan.at));
            if !is_object && !is_call {
                lists += 1;
            }
            if is_object || lists > levels {
                self.scan.at = inside;
                return Some(outer_closer);
            }
            self.scan.skip_space();
        }
        self.scan.at = start;
        None
    }

    /// Passes what lies between two items of a list. False if the list ended there instead.
    pub fn next_item(&mut self, closer: u8) -> Result<bool, SyntaxError> {
        self.scan.skip_space();
        let found = match self.scan.peek() {
            Some(b',') => Delimiter::Commas,
            Some(byte) if byte == closer => {
                self.scan.at += 1;
                return Ok(false);
            }
            None | Some(b']' | b')' | b'}') => return Err(SyntaxError::unclosed(closer)),
            Some(_) => Delimiter::Spaces,
        };
        match (self.delimiter, found) {
            (Delimiter::Unknown, _) => self.delimiter = found,
            (Delimiter::Commas, Delimiter::Spaces) => return Err(Expected("a comma")),
            (Delimiter::Spaces, Delimiter::Commas) => return Err(Expected("no comma")),
            _ => {}
        }
        self.scan.eat(b',');
        Ok(true)
    }

    fn value(&mut self) -> Result<Form, SyntaxError> {
        let start = self.scan.at;
        match self.scan.peek() {
            Some(quote @ (b'"' | b'\'')) => self.scan.string(quote)?,
            Some(b'[' | b'(' | b'{') => return self.brackets(start),
            Some(b'<') if self.scan.eat_angled() => {}
            _ if self.scan.name() => return self.brackets(start),
            _ if self.scan.at == start => return Err(Expected("a value")),
            _ => {}
        }
        Ok(self.cell(start))
    }

    /// A list or an object, whose name, if it has one, began at `start`.
    fn brackets(&mut self, start: usize) -> Result<Form, SyntaxError> {
        if self.depth == MAX_DEPTH {
            return Err(SyntaxError::TooDeep);
        }
        let is_named = self.scan.at > start;
        let node = self.tree.len();
        self.tree.push(start - self.origin, self.end(), Form::Mixed);
        self.depth += 1;
        let form = match self.scan.open() {
            closer if self.opens_object(closer, is_named) => self.object(node, closer)?,
            closer => self.list(node, closer, is_named && closer == b')')?,
        };
        self.depth -= 1;
        Ok(form)
    }

    fn list(&mut self, node: usize, closer: u8, is_call: bool) -> Result<Form, SyntaxError> {
        let mut previous = None;
        let mut count = 0;
        let mut common = None;
        // Where the cells after the last semicolon begin, once there has been one.
        let mut row = None;
        loop {
            let gap = self.scan.at;
            self.scan.skip_space();
            let start = self.scan.at;
            let item = match self.scan.peek() {
                None => return Err(SyntaxError::unclosed(closer)),
                Some(b',') => Some(self.cell(gap)),
                Some(byte) if byte == closer => self.last_blank(previous, gap),
                Some(b'.') if common >= Some(Form::FLAT) && self.scan.is_at(b"...") => {
                    return Err(SyntaxError::LeftOut);
                }
                Some(_) if is_call => self.argument()?,
                Some(_) => Some(self.value()?),
            };
            previous = Some(start..self.scan.at);
            if let Some(form) = item {
                count += 1;
                if *common.get_or_insert(form) != form {
                    common = Some(Form::Mixed);
                }
                if self.delimiter == Delimiter::Spaces && common == Some(Form::Mixed) {
                    self.scan.at = start;
                    return Err(SyntaxError::unclosed(closer));
                }
            }
            self.scan.skip_space();
            if self.scan.eat(b';') {
                previous = None;
                self.scan.skip_space();
                if common == Some(Form::CELL) {
                    self.tree.wrap_row(row.unwrap_or(node + 1));
                    row = Some(self.tree.len());
                }
            } else if is_call && self.scan.eat(b',') {
                // The commas of a call say nothing of those in its lists.
            } else if !self.next_item(closer)? {
                break;
            }
        }
        let form = match (common.unwrap_or(Form::CELL), row) {
            (Form::CELL, Some(row)) => {
                self.tree.wrap_row(row);
                Form::MATRIX
            }
            (only, _) if is_call && count == 1 => {
                self.tree.unwrap(node);
                return Ok(only);
            }
            (Form::Nested(levels), _) => Form::Nested(levels + 1),
            _ => Form::Mixed,
        };
        self.tree.close(node, self.end(), form);
        Ok(form)
    }

    /// In Java's `[X, O,  ]` the last cell is a space. After anything but a bare letter or another
    /// blank, such a comma just trails.
    fn last_blank(&mut self, previous: Option<Range<usize>>, gap: usize) -> Option<Form> {
        let text = &self.scan.text;
        let is_bare = matches!(text.slice(previous?), [] | [b'A'..=b'z' | b'.' | b'-']);
        let is_on_same_line = !text.slice(gap..self.scan.at).contains(&b'\n');
        (is_bare && is_on_same_line).then(|| self.cell(gap))
    }

    /// An argument of a call; `None` for a keyword argument, which says how the other is stored.
    fn argument(&mut self) -> Result<Option<Form>, SyntaxError> {
        let start = self.scan.at;
        if self.scan.word() && self.scan.eat(b'=') {
            let node = self.tree.len();
            let delimiter = std::mem::replace(&mut self.delimiter, Delimiter::Either);
            let is_shape =
                matches!(self.scan.text.slice(start..self.scan.at), b"shape=" | b"size=");
            // Any other list may be a board or some moves, and must not be lost.
            if self.value()? != Form::CELL && !is_shape {
                self.scan.at = start;
                return Err(Expected("a keyword before every argument, or no list after one"));
            }
            self.delimiter = delimiter;
            self.tree.truncate(node);
            return Ok(None);
        }
        self.scan.at = start;
        self.value().map(Some)
    }

    fn object(&mut self, node: usize, closer: u8) -> Result<Form, SyntaxError> {
        self.delimiter = Delimiter::Commas;
        self.scan.skip_space();
        while !self.scan.eat(closer) {
            let key = self.key()?;
            self.tree.push(key.start - self.origin, key.end - self.origin, Form::CELL);
            let value = self.tree.len();
            self.value()?;
            self.tree.discard_if_too_large(value, self.end());
            // If a later field is broken, the id before it is still known.
            self.tree.close(node, self.end(), Form::Object);
            if !self.next_item(closer)? {
                break;
            }
            self.scan.skip_space();
        }
        self.tree.close(node, self.end(), Form::Object);
        Ok(Form::Object)
    }

    /// Passes `key:` or `key =` and the space after it.
    fn key(&mut self) -> Result<Range<usize>, SyntaxError> {
        let start = self.scan.at;
        match self.scan.peek() {
            Some(quote @ (b'"' | b'\'')) => self.scan.string(quote)?,
            _ if self.scan.word() => {}
            _ => return Err(Expected("a key")),
        }
        let key = start..self.scan.at;
        self.scan.skip_space();
        if !self.scan.eat(b':') && !self.scan.eat(b'=') {
            return Err(Expected("a colon"));
        }
        self.scan.skip_space();
        Ok(key)
    }

    /// After a bracket: whether this is an object, and not a call or a list as Java and C write one.
    fn opens_object(&mut self, closer: u8, is_named: bool) -> bool {
        if closer != b'}' && !is_named {
            return false;
        }
        let start = self.scan.at;
        self.scan.skip_space();
        let is_object = match closer {
            b'}' => self.scan.peek() == Some(b'}') || self.key().is_ok(),
            _ => {
                !matches!(self.scan.peek(), Some(b'"' | b'\''))
                    && self.scan.word()
                    && self.scan.eat(b'=')
            }
        };
        self.scan.at = start;
        is_object
    }

    fn cell(&mut self, start: usize) -> Form {
        self.tree.push(start - self.origin, self.end(), Form::CELL);
        Form::CELL
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value as Json;

    use super::super::tree::Value;
    use super::*;

    /// Writes a value with commas, square brackets for lists, and no space.
    fn outline(value: Value) -> String {
        let join = |parts: Vec<String>| parts.join(",");
        match value.form() {
            Form::CELL => value.text().trim().to_owned(),
            Form::Object => {
                let field = |(key, value)| format!("{key}:{}", outline(value));
                format!("{{{}}}", join(value.fields().map(field).collect()))
            }
            _ => format!("[{}]", join(value.items().map(outline).collect())),
        }
    }

    fn parse(text: &str) -> Result<String, SyntaxError> {
        let mut parser = Parser::new(Scanner::new(text, 0, true));
        parser.parse()?;
        assert_eq!(parser.scan.at, text.len(), "{text}");
        Ok(outline(parser.tree.root(text)))
    }

    #[test]
    fn lists_of_every_language_have_one_outline() {
        for (text, expected) in [
            ("((1, 2), (0, 1),)", "[[1,2],[0,1]]"),
            ("[[1 2]\n [0 1]]", "[[1,2],[0,1]]"),
            ("[1 2; 0 1]", "[[1,2],[0,1]]"),
            ("[1, 2; 0, 1;]", "[[1,2],[0,1]]"),
            ("new int[][] {{1, 2}, {0, 1}}", "[[1,2],[0,1]]"),
            ("vec![vec![1, 2], /* low */ vec![0, 1]]", "[[1,2],[0,1]]"),
            ("array([[1, 2], # top\n [0, 1]], dtype=int8)", "[[1,2],[0,1]]"),
            ("tf.Tensor(\n[[1 2]\n [0 1]], shape=(2, 2), dtype=int32)", "[[1,2],[0,1]]"),
            ("[Some('X'), None, Cell::O]", "['X',None,Cell::O]"),
            ("[X, ,  ]", "[X,,]"),
            ("[<Cell.X: 1>, <NA>]", "[<Cell.X: 1>,<NA>]"),
            ("[1, 2, ]", "[1,2]"),
            ("{id = 7, 'board': (1, 2)}", "{id:7,'board':[1,2]}"),
            ("Game(id=7, moves=[Move(row=1, col=2)])", "{id:7,moves:[{row:1,col:2}]}"),
            ("Game[id=7, moves=[1, 2]]", "{id:7,moves:[1,2]}"),
        ] {
            assert_eq!(parse(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_broken_value_says_what_was_due() {
        for (text, expected) in [
            ("[[1, 2]", Expected("`]`")),
            ("(1, 2]", Expected("`)`")),
            ("[1, 2\n[1, 2]", Expected("a comma")),
            ("[1 2, 0]", Expected("no comma")),
            ("[\"X]", Expected("a closing quote")),
            ("{\"a\": 1, \"b\"}", Expected("a colon")),
            (
                "Game(7, moves=[1])",
                Expected("a keyword before every argument, or no list after one"),
            ),
            ("[[1 2]\n ...\n [0 1]]", SyntaxError::LeftOut),
            (&"[".repeat(MAX_DEPTH + 1), SyntaxError::TooDeep),
        ] {
            assert_eq!(parse(text), Err(expected), "{text}");
        }
    }

    #[test]
    fn brackets_in_a_string_open_no_array() {
        for (text, is_array) in
            [(r#"["[[1]]"]"#, false), (r#"["a{b:1}"]"#, false), ("[[[1]]]", true)]
        {
            let mut parser = Parser::new(Scanner::new(text, 0, true));
            assert_eq!(parser.open_array(2).is_some(), is_array, "{text}");
        }
    }

    fn any_json() -> impl Strategy<Value = Json> {
        let string = r#"[\]\[{}(),;:#/'"\\ \n\ta-cé❌]{0,6}"#;
        let scalar = prop_oneof![
            Just(Json::Null),
            any::<bool>().prop_map(Json::from),
            any::<i64>().prop_map(Json::from),
            any::<f64>().prop_map(Json::from),
            string.prop_map(Json::from),
        ];
        scalar.prop_recursive(5, 40, 5, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..5).prop_map(Json::from),
                prop::collection::vec((string, inner), 0..5).prop_map(Json::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn valid_json_has_the_parts_that_serde_json_gives_it(json in any_json()) {
            let compact = serde_json::to_string(&json).unwrap();
            let pretty = serde_json::to_string_pretty(&json).unwrap();
            prop_assert_eq!(parse(&compact), Ok(compact.clone()));
            prop_assert_eq!(parse(&pretty), Ok(compact));
        }
    }
}
