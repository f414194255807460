//! The boards in free text, and the board in a keyed record. Each can hold the other: a text may
//! have objects, and a string under a key is read as a text.

use std::rc::Rc;
use std::slice::from_ref;

use super::doubts::Doubts;
use crate::input::brackets::{Form, Value};
use crate::input::cells::{matrix, planes};
use crate::input::detect::{Context, Detector};
use crate::input::find::{self, Finder};
use crate::input::records::{Entry, Field, Framed, Item, Keyed, Refused, value};
use crate::input::source::{Fault, Source, Warnings, quote, unquoted};
use crate::input::text::{classify, string_board};
use crate::input::{Options, Search};
use crate::{Board, Error, ErrorKind};

type Outcome = Result<Board, Fault>;

/// How much of an array is kept with a bad element, in case all of it is one board.
const LONGEST_ARRAY: usize = 64 << 10;

pub(crate) struct Text<'r> {
    pub items: Items<'r>,
    options: Rc<Options>,
    doubts: Doubts,
    /// The current array, if its first element was a bad matrix.
    array: Option<String>,
    /// What was skipped last, and its line, to show if no board turns up.
    prose: (String, u64),
}

pub(crate) enum Items<'r> {
    Detected(Box<Detector<'r>>),
    Found(Box<Finder<'r>>),
}

impl<'r> Text<'r> {
    pub fn new(source: Source<'r>, options: &Rc<Options>, context: Context) -> Self {
        let items = match options.search {
            Search::Input => Items::Found(Box::new(Finder::new(source, Rc::clone(options)))),
            _ => Items::Detected(Box::new(Detector::new(source, Rc::clone(options), context))),
        };
        let (options, doubts) = (Rc::clone(options), Doubts::default());
        Self { items, options, doubts, array: None, prose: Default::default() }
    }

    pub fn detector(&mut self) -> Option<&mut Detector<'r>> {
        match &mut self.items {
            Items::Detected(detector) => Some(detector),
            Items::Found(_) => None,
        }
    }

    pub fn next(&mut self, warnings: &mut Warnings) -> Option<Entry> {
        let entry = loop {
            let item = match &mut self.items {
                Items::Detected(detector) => detector.next(),
                Items::Found(finder) => finder.next(),
            };
            self.doubts.observe(item.as_ref(), &self.options, warnings);
            match item {
                Some(Item::Value(framed)) => break Some(self.value(&framed, warnings)),
                Some(Item::Entry(entry)) => break Some(entry),
                Some(_) => {}
                None => {
                    self.prose = (self.doubts.skipped.clone(), self.doubts.first_line);
                    break None;
                }
            }
        };
        if let Some(Entry { board: Ok(board), .. }) = &entry {
            self.doubts.size = Some(board.size());
        }
        self.doubts.search_skipped(&self.options, warnings);
        entry
    }

    fn value(&mut self, framed: &Framed, warnings: &mut Warnings) -> Entry {
        let record = Keyed::Value(framed);
        let entry = entry_of(record, &self.options, warnings);
        if framed.array.is_none_or(|array| array.index == 0) {
            let is_bad_matrix = framed.form == Some(Form::MATRIX) && entry.board.is_err();
            let detector = self.detector().filter(|_| framed.array.is_some() && is_bad_matrix);
            let rest = detector.map(|detector| detector.stream().rest_of_array(LONGEST_ARRAY));
            self.array = rest.map(|rest| format!("[{}{rest}", framed.text()));
        }
        let (text, last_line) = (&*framed.passage.text, framed.array.is_none().into());
        let texts = || Refused::new(text.into(), self.array.as_deref().unwrap_or(text).into());
        entry.or_refused(|| Refused { last_line, has_keys: record.has_keys(), ..texts() })
    }

    /// The one record that the text has to be, where `place` says what the text is.
    pub fn only_entry(mut self, place: &str, warnings: &mut Warnings) -> Entry {
        match (self.next(warnings), self.next(warnings)) {
            (Some(Entry { board: Ok(_), line, .. }), Some(_)) => {
                Entry::new(line, Err(several_boards(place)))
            }
            (Some(first), _) => first,
            (None, _) => self.no_board(),
        }
    }

    /// The error for a text that had no record.
    pub fn no_board(&self) -> Entry {
        let (prose, first_line) = &self.prose;
        let is_prose =
            |(_, line): &(u64, &str)| !line.trim().is_empty() && !classify::is_fence(line);
        let error = match (*first_line..).zip(prose.lines()).find(is_prose) {
            _ if self.options.search == Search::Input => find::nothing_found(&self.options),
            None => Error::no_board(),
            Some((line, text)) => ErrorKind::Syntax
                .because(format!("no board in the input, only text such as {}", quote(text)))
                .on_line(line),
        };
        let entry = Entry { board: Err(error), ..Entry::of_error(Error::no_board()) };
        entry.or_refused(|| Refused::new(prose.clone(), prose.clone()))
    }
}

fn several_boards(place: &str) -> Error {
    ErrorKind::Syntax.because(format!("the {place} holds more than one board"))
}

/// The board in a value or in a table's row, with its tags.
pub(super) fn entry_of(record: Keyed, options: &Rc<Options>, warnings: &mut Warnings) -> Entry {
    let (tags, syntax) = record.tags(&options.board_key, options);
    let key = (options.board_key.as_str(), "--board-key");
    let board = syntax.and_then(|()| board_under(record, key, options, warnings));
    let board = board.map_err(|fault| record.locate(fault));
    let entry = match record {
        Keyed::Value(framed) => Entry::shown(from_ref(&framed.passage), board, &options.marks),
        Keyed::Row(_) => Entry::new(record.line(), board),
    };
    Entry { tags, ..entry }
}

/// The board under a key, which is given with the option that names it.
pub(crate) fn board_under(
    record: Keyed,
    (key, option): (&str, &str),
    options: &Rc<Options>,
    warnings: &mut Warnings,
) -> Outcome {
    let holds_board = |_: &str, value: Value| {
        let are_bits = value.leaves().all(|entry| planes::bit(entry).is_some());
        (value.form() == Form::Nested(3) && are_bits) || value::board(value, options).is_ok()
    };
    let mut in_string = |string: &str| {
        let mut own = Warnings::default();
        let board = board_in_string(string, options, &mut own);
        std::iter::from_fn(|| own.next())
            .for_each(|warning| warnings.add(warning.kind, record.line()));
        board
    };
    match (record.content(key, option, &holds_board)?, &options.planes) {
        (Field::Value(value), _) => match unquoted(value.text()) {
            Some(string) if record.has_keys() && value.form() == Form::CELL => in_string(&string),
            _ => value::board(value, options),
        },
        (Field::Columns(fields), _) if fields.len() == 1 => {
            // A field may be JSON with escapes of its own, which a search does not mind.
            let as_written = (options.search == Search::Off).then(|| in_string(fields[0]));
            match as_written.filter(|board| board.is_ok() || !fields[0].contains(r"\n")) {
                Some(board) => board,
                None => in_string(&fields[0].replace(r"\r\n", "\n").replace(r"\n", "\n")),
            }
        }
        (Field::Columns(entries), Some(_)) => planes::board(&[entries.len()], &entries, options),
        (Field::Columns(cells), None) => matrix::flat_board(cells.into_iter(), options),
    }
}

/// A string that is not simply a board is read as a file would be, and must hold one.
fn board_in_string(string: &str, options: &Rc<Options>, warnings: &mut Warnings) -> Outcome {
    // An error in the string's own lines has no place in the input but that of its record.
    let of_record = |error: Error| Fault::from(error.on_no_line());
    if options.search != Search::Off {
        let last = find::last(string, options, warnings);
        return last.ok_or_else(|| find::nothing_found(options))?.board.map_err(of_record);
    }
    let is_bracketed = string.trim_start().starts_with(['[', '{']);
    let simple = string_board(string, options);
    if options.is_in_string || (simple.is_ok() && !is_bracketed && options.planes.is_none()) {
        return simple;
    }
    let inner =
        Options { board_key: "board".to_owned(), is_in_string: true, ..Options::clone(options) };
    let mut file = Text::new(Source::new(string.as_bytes()), &Rc::new(inner), Context::default());
    let mut next = || file.next(warnings).map(|entry| entry.board);
    match (next(), next()) {
        (Some(Ok(board)), None) => Ok(board),
        (Some(Ok(_)), Some(Ok(_))) => Err(several_boards("string").into()),
        (Some(Err(error)), None) if options.planes.is_some() => Err(of_record(error)),
        _ if options.planes.is_some() => Err(Error::no_board().into()),
        // Only the reading as a file knows brackets and colours.
        (Some(Err(error)), None) if is_bracketed || error.kind() == ErrorKind::Ambiguous => {
            simple.map_err(|_| of_record(error))
        }
        _ => simple,
    }
}
