//! One lenient grammar for the brackets of every language.
//!
//! Any bracket opens a list, and `{` before a key opens an object. A name before a bracket is
//! skipped (`vec![…]`), and a call with one argument is that argument (`Some('X')`,
//! `array(…, dtype=int8)`). The parser builds nothing: it tells a visitor what it passes.

use std::ops::Range;

use super::scanner::{Scanner, Text};
use crate::input::MAX_DEPTH;

pub(crate) enum Event<'a> {
    /// A word, a quoted string, or the blank between two commas.
    Cell(Range<usize>),
    /// The end of a list of cells.
    RowEnd,
    /// A field of the outermost object.
    Field { key: &'a [u8], value: Range<usize> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Form {
    /// So many levels of lists, with cells in the last; 0 for a lone cell.
    Nested(u8),
    Object,
    /// A list whose items differ in form, or are objects.
    Mixed,
}

impl Form {
    pub const CELL: Self = Self::Nested(0);
    pub const FLAT: Self = Self::Nested(1);
    pub const MATRIX: Self = Self::Nested(2);
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Broken {
    TooDeep,
    /// numpy's `...` stands for some rows.
    LeftOut,
    /// What was due at the parser's position.
    Expected(&'static str),
}

/// A value parts its items by commas or by white space, never by both. That is how a line that
/// was cut off is told from one that goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Parting {
    #[default]
    Unknown,
    Commas,
    Spaces,
}

pub(crate) struct Parser<T, V> {
    pub scan: Scanner<T>,
    pub parting: Parting,
    pub depth: usize,
    /// How many objects and keyword arguments enclose the position; their cells are not reported.
    aside: usize,
    visit: V,
}

impl<T: Text, V: FnMut(Event)> Parser<T, V> {
    pub fn new(text: T, at: usize, hash_comments: bool, visit: V) -> Self {
        let scan = Scanner { text, at, hash_comments };
        Self { scan, parting: Parting::Unknown, depth: 0, aside: 0, visit }
    }

    /// Passes one value, and looks no further than its closing bracket.
    pub fn value(&mut self) -> Result<Form, Broken> {
        let start = self.scan.at;
        let named = match self.scan.peek() {
            Some(quote @ (b'"' | b'\'')) => {
                return self.scan.string(quote).map(|()| self.cell(start));
            }
            Some(b'[' | b'(' | b'{') => false,
            _ if self.scan.name() => true,
            _ if self.scan.at > start => return Ok(self.cell(start)),
            _ => return Err(Broken::Expected("a value")),
        };
        if self.depth == MAX_DEPTH {
            return Err(Broken::TooDeep);
        }
        self.depth += 1;
        let form = match self.scan.open() {
            b'}' if self.is_at_key() => self.object()?,
            closer => self.list(closer, named && closer == b')')?,
        };
        self.depth -= 1;
        Ok(form)
    }

    /// If a list of matrices or of objects opens here, passes its bracket and returns the closing
    /// one.
    pub fn open_array(&mut self) -> Option<u8> {
        let start = self.scan.at;
        let (mut outer, mut lists) = (None, 0);
        for _ in 0..MAX_DEPTH {
            let named = self.scan.name();
            if !self.scan.is_at_opener() {
                break;
            }
            let closer = self.scan.open();
            let is_object = closer == b'}' && self.is_at_key();
            let is_call = named && closer == b')';
            let is_list = !is_object && !is_call;
            if outer.is_none() && !is_list {
                break;
            }
            let (outer_closer, inside) = *outer.get_or_insert((closer, self.scan.at));
            lists += usize::from(is_list);
            if lists == 3 || (is_object && lists == 1) {
                self.scan.at = inside;
                return Some(outer_closer);
            }
            self.scan.skip_space();
        }
        self.scan.at = start;
        None
    }

    /// Passes what lies between two items of a list. False if the list ended there instead.
    pub fn next_item(&mut self, closer: u8) -> Result<bool, Broken> {
        self.scan.skip_space();
        let parting = match self.scan.peek() {
            Some(byte) if byte == closer => return Ok(!self.scan.eat(closer)),
            None | Some(b']' | b')' | b'}') => return Err(Broken::Expected(closing(closer))),
            Some(b',') => Parting::Commas,
            Some(_) => Parting::Spaces,
        };
        match self.parting {
            Parting::Commas if parting == Parting::Spaces => {
                return Err(Broken::Expected("a comma"));
            }
            Parting::Spaces if parting == Parting::Commas => {
                return Err(Broken::Expected("no comma"));
            }
            _ => self.parting = parting,
        }
        self.scan.eat(b',');
        Ok(true)
    }

    fn list(&mut self, closer: u8, is_call: bool) -> Result<Form, Broken> {
        let (mut items, mut common, mut has_rows) = (0, None, false);
        // In Java's `[X, O,  ]` the last cell is a space; elsewhere such a comma just trails.
        let mut last_is_bare_letter = false;
        loop {
            let gap = self.scan.at;
            self.scan.skip_space();
            let start = self.scan.at;
            let form = match self.scan.peek() {
                Some(b',') => Some(self.cell(gap)),
                Some(b'.') if common >= Some(Form::FLAT) && self.scan.eat_all(b"...") => {
                    self.scan.at = start;
                    return Err(Broken::LeftOut);
                }
                Some(byte) if byte != closer => self.item(is_call)?,
                None => return Err(Broken::Expected(closing(closer))),
                _ if last_is_bare_letter && !self.scan.text.slice(gap..start).contains(&b'\n') => {
                    Some(self.cell(gap))
                }
                _ => None,
            };
            last_is_bare_letter = matches!(
                self.scan.text.slice(start..self.scan.at),
                [] | [b'A'..=b'z' | b'.' | b'-']
            );
            if let Some(form) = form {
                items += 1;
                if *common.get_or_insert(form) != form {
                    common = Some(Form::Mixed);
                }
                if self.parting == Parting::Spaces && common == Some(Form::Mixed) {
                    self.scan.at = start;
                    return Err(Broken::Expected(closing(closer)));
                }
            }
            self.scan.skip_space();
            if self.scan.eat(b';') {
                (has_rows, last_is_bare_letter) = (common == Some(Form::CELL), false);
                self.scan.skip_space();
                if has_rows && self.scan.peek() != Some(closer) {
                    self.report(Event::RowEnd);
                }
            } else if !self.next_item(closer)? {
                break;
            }
        }
        Ok(match common.unwrap_or(Form::CELL) {
            only if is_call && items == 1 => only,
            Form::CELL => {
                self.report(Event::RowEnd);
                if has_rows { Form::MATRIX } else { Form::FLAT }
            }
            Form::Nested(levels) => Form::Nested(levels + 1),
            Form::Object | Form::Mixed => Form::Mixed,
        })
    }

    /// An item of a list; `None` for a keyword argument of a call.
    #[inline]
    fn item(&mut self, is_call: bool) -> Result<Option<Form>, Broken> {
        let start = self.scan.at;
        if is_call && self.scan.word() && self.scan.eat(b'=') {
            self.aside += 1;
            self.value()?;
            self.aside -= 1;
            return Ok(None);
        }
        self.scan.at = start;
        self.value().map(Some)
    }

    fn object(&mut self) -> Result<Form, Broken> {
        (self.aside, self.parting) = (self.aside + 1, Parting::Commas);
        self.scan.skip_space();
        while !self.scan.eat(b'}') {
            let key = self.key()?;
            let start = self.scan.at;
            self.value()?;
            if self.aside == 1 {
                (self.visit)(Event::Field {
                    key: self.scan.text.slice(key),
                    value: start..self.scan.at,
                });
            }
            if !self.next_item(b'}')? {
                break;
            }
            self.scan.skip_space();
        }
        self.aside -= 1;
        Ok(Form::Object)
    }

    /// Passes `key:` or `key =` and the space after it.
    fn key(&mut self) -> Result<Range<usize>, Broken> {
        let start = self.scan.at;
        match self.scan.peek() {
            Some(quote @ (b'"' | b'\'')) => self.scan.string(quote)?,
            _ if self.scan.word() => {}
            _ => return Err(Broken::Expected("a key")),
        }
        let key = start..self.scan.at;
        self.scan.skip_space();
        if !self.scan.eat(b':') && !self.scan.eat(b'=') {
            return Err(Broken::Expected("a colon"));
        }
        self.scan.skip_space();
        Ok(key)
    }

    /// After `{`: whether this is an object, not a list as Java and C write one.
    fn is_at_key(&mut self) -> bool {
        let start = self.scan.at;
        self.scan.skip_space();
        let is_object = self.scan.peek() == Some(b'}') || self.key().is_ok();
        self.scan.at = start;
        is_object
    }

    fn cell(&mut self, start: usize) -> Form {
        self.report(Event::Cell(start..self.scan.at));
        Form::CELL
    }

    fn report(&mut self, event: Event) {
        if self.aside == 0 {
            (self.visit)(event);
        }
    }
}

fn closing(closer: u8) -> &'static str {
    match closer {
        b']' => "`]`",
        b')' => "`)`",
        _ => "`}`",
    }
}
