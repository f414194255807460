//! The boards in free text, and the board in a keyed record. Each can hold the other: a text may
//! have objects, and a string under a key is read as a text.

use std::collections::VecDeque;
use std::rc::Rc;
use std::slice::from_ref;

use super::prose::Prose;
use crate::input::brackets::{self, Form, Value};
use crate::input::cells::{matrix, planes};
use crate::input::detect::{Context, Detector};
use crate::input::find::{self, Finder};
use crate::input::records::{Entry, Field, Framed, Item, Keyed, Refused, value};
use crate::input::source::{Fault, Source, quote, unquoted};
use crate::input::text::{classify, string_board};
use crate::input::{Options, Search};
use crate::{Board, Error, ErrorKind};

type Outcome = Result<Board, Fault>;

/// With no size to go by, an array of more matrices than this is not one board.
const MOST_ROWS_OF_CHANNELS: usize = 32;

pub(crate) struct Text<'r> {
    items: Items<'r>,
    options: Rc<Options>,
    prose: Prose,
    ready: VecDeque<Entry>,
    /// The current array, if all of it may be one board in one-hot form.
    array: Option<String>,
    /// The prose at the end of the text, to show if no board turned up.
    last_prose: String,
}

enum Items<'r> {
    Detected(Box<Detector<'r>>),
    Found(Box<Finder<'r>>),
}

impl Iterator for Items<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        match self {
            Self::Detected(detector) => detector.next(),
            Self::Found(finder) => Some(Item::Entry(finder.next()?.entry)),
        }
    }
}

impl<'r> Text<'r> {
    pub fn new(source: Source<'r>, options: &Rc<Options>, context: Context) -> Self {
        let items = match options.search {
            Search::Input => Items::Found(Box::new(Finder::new(source, Rc::clone(options)))),
            _ => Items::Detected(Box::new(Detector::new(source, Rc::clone(options), context))),
        };
        Self {
            items,
            options: Rc::clone(options),
            prose: Prose::default(),
            ready: VecDeque::new(),
            array: None,
            last_prose: String::new(),
        }
    }

    /// The detector, unless the text is searched or has entries that are waiting their turn.
    pub fn detector(&mut self) -> Option<&mut Detector<'r>> {
        match &mut self.items {
            Items::Detected(detector) if self.ready.is_empty() => Some(detector),
            _ => None,
        }
    }

    /// Takes note of a board that was read past this reader, which a caption may then repeat.
    pub fn set_last_board(&mut self, board: &Board) {
        self.prose.set_board_above(board);
    }

    pub fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() {
            match self.items.next() {
                Some(Item::Skipped(line)) => self.skip(&line.text, line.line),
                Some(Item::Entry(entry)) => self.push(entry),
                Some(Item::Value(framed)) => self.push_value(&framed),
                None => {
                    self.last_prose.clone_from(&self.prose.text);
                    self.end_prose(None);
                    break;
                }
            }
        }
        self.ready.pop_front()
    }

    fn skip(&mut self, text: &str, line: u64) {
        if !self.prose.has_room_for(line) {
            self.end_prose(None);
        }
        self.prose.push(text, line);
    }

    fn end_prose(&mut self, board_below: Option<&Board>) {
        if !self.prose.text.is_empty() {
            self.ready.extend(self.prose.take_lost_boards(board_below, &self.options));
        }
    }

    fn push(&mut self, entry: Entry) {
        self.end_prose(entry.board.as_ref().ok());
        if let Ok(board) = &entry.board {
            self.prose.set_board_above(board);
        }
        self.ready.push_back(entry);
    }

    fn push_value(&mut self, framed: &Framed) {
        let line = framed.passage.line;
        let entry = match self.look_at_array(framed) {
            Ok(()) => self.entry_of_value(framed),
            Err(fault) => Entry::new(line, Err(fault.error)),
        };
        if !framed.prefix.trim().is_empty() {
            self.skip(&framed.prefix, line);
        }
        self.push(entry);
    }

    fn entry_of_value(&self, framed: &Framed) -> Entry {
        let record = Keyed::Value(framed);
        entry_of(record, &self.options).or_refused(|| {
            let text = &*framed.passage.text;
            let in_context = self.array.as_deref().unwrap_or(text);
            Refused {
                last_line: if framed.array.is_none() { 1 } else { 0 },
                has_keys: record.has_keys(),
                ..Refused::new(text.into(), in_context.into())
            }
        })
    }

    /// At the first element of a short array of bits, keeps the whole array. If that could be one
    /// board as well as several, it is skipped and refused.
    fn look_at_array(&mut self, element: &Framed) -> Result<(), Fault> {
        if element.array.is_some_and(|array| !array.is_first) {
            return Ok(());
        }
        self.array = None;
        let is_plane = |value: Value| {
            value.form() == Form::MATRIX && value.leaves().all(|bit| planes::bit(bit).is_some())
        };
        let may_be_planes = element.array.is_some() && self.options.marks.custom().is_none();
        if !may_be_planes || !is_plane(element.value()) {
            return Ok(());
        }
        let rows = self.options.written_size().map_or(MOST_ROWS_OF_CHANNELS, |size| size.rows);
        let most = rows.max(planes::MOST_PLANES) - 1;
        let others =
            self.detector().and_then(|detector| detector.stream().rest_of_array(most, is_plane));
        let Some(others) = others else { return Ok(()) };

        let separator = if element.text().contains(',') { "," } else { " " };
        let array =
            self.array.insert(format!("[{}{separator}{}]", element.text(), others.join(separator)));
        let Some((tree, _)) = brackets::parse(array, true) else { return Ok(()) };
        let outcome = value::refuse_planes(tree.root(array), &self.options);
        if outcome.is_err() {
            self.items.by_ref().take(others.len()).for_each(drop);
        }
        outcome
    }

    /// The one record that the text has to be, where `place` says what the text is.
    pub fn only_entry(mut self, place: &str) -> Entry {
        match (self.next(), self.next()) {
            (Some(Entry { board: Ok(_), line, .. }), Some(_)) => {
                Entry::new(line, Err(several_boards(place)))
            }
            (Some(first), _) => first,
            (None, _) => self.no_board(),
        }
    }

    /// The error for a text that had no record.
    pub fn no_board(&self) -> Entry {
        let prose = &self.last_prose;
        let is_prose =
            |(_, line): &(u64, &str)| !line.trim().is_empty() && !classify::is_fence(line);
        let error = match (self.prose.first_line..).zip(prose.lines()).find(is_prose) {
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
pub(super) fn entry_of(record: Keyed, options: &Rc<Options>) -> Entry {
    let (tags, syntax) = record.tags(&options.board_key, options);
    let key = (options.board_key.as_str(), "--board-key");
    let board = syntax.and_then(|()| board_under(record, key, options));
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
) -> Outcome {
    let holds_board = |_: &str, value: Value| {
        let are_bits = value.leaves().all(|entry| planes::bit(entry).is_some());
        (value.form() == Form::Nested(3) && are_bits) || value::board(value, options).is_ok()
    };
    let in_string = |string: &str| board_in_string(string, options);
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
fn board_in_string(string: &str, options: &Rc<Options>) -> Outcome {
    // An error in the string's own lines has no place in the input but that of its record.
    let of_record = |error: Error| Fault::from(error.on_no_line());
    if options.search != Search::Off {
        let last = find::last(string, options);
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
    let mut next = || file.next().map(|entry| entry.board);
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
