//! The entries of free text, in order: its boards, and any that its prose holds.

use std::collections::VecDeque;
use std::rc::Rc;

use super::contents;
use super::prose::Prose;
use crate::input::brackets::{self, Form, Value};
use crate::input::cells::planes;
use crate::input::detect::{Context, Detector};
use crate::input::find::{self, Finder};
use crate::input::records::{Entry, Item, Key, Keyed, Parsed, Refused, value};
use crate::input::source::{Fault, Source, quote};
use crate::input::text::classify;
use crate::input::{Options, Search};
use crate::{Board, Error, ErrorKind};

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
                Some(Item::Entry(entry)) => self.push(self.with_opening(entry)),
                Some(Item::Value(parsed)) => self.push_value(&parsed),
                None => {
                    self.last_prose.clone_from(&self.prose.text);
                    self.end_prose(None);
                    break;
                }
            }
        }
        self.ready.pop_front()
    }

    /// If the first thing that a search finds has the wrong shape, the text may be of another game.
    fn with_opening(&self, entry: Entry) -> Entry {
        match &self.items {
            Items::Found(finder) if entry.is_misshapen() && !self.prose.has_board_above() => {
                entry.or_refused(|| Refused::new(finder.opening.clone(), finder.opening.clone()))
            }
            _ => entry,
        }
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

    fn push_value(&mut self, parsed: &Parsed) {
        let line = parsed.passage.line;
        let entry = match self.look_at_array(parsed) {
            Ok(()) => self.entry_of_value(parsed),
            Err(fault) => Entry::new(line, Err(fault.error)),
        };
        if !parsed.prefix.trim().is_empty() {
            self.skip(&parsed.prefix, line);
        }
        self.push(entry);
    }

    fn entry_of_value(&self, parsed: &Parsed) -> Entry {
        let record = Keyed::Value(parsed);
        entry_of(record, &self.options).or_refused(|| {
            let text = &*parsed.passage.text;
            let in_context = self.array.as_deref().unwrap_or(text);
            Refused {
                last_line: if parsed.array.is_none() { 1 } else { 0 },
                has_keys: record.has_keys(),
                ..Refused::new(text.into(), in_context.into())
            }
        })
    }

    /// At the first element of a short array of bits, keeps the whole array. If that could be one
    /// board as well as several, it is skipped and refused.
    fn look_at_array(&mut self, element: &Parsed) -> Result<(), Fault> {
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
                let why = format!("the {place} holds more than one board");
                Entry::new(line, Err(ErrorKind::Syntax.because(why)))
            }
            (Some(first), _) => first,
            (None, _) => self.no_board(),
        }
    }

    /// The error for a text that had no record.
    pub fn no_board(&self) -> Entry {
        let prose = match &self.items {
            Items::Detected(_) => &self.last_prose,
            Items::Found(finder) => &finder.opening,
        };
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

/// The entry for a value or a table's row.
pub(super) fn entry_of(record: Keyed, options: &Rc<Options>) -> Entry {
    contents::entry(record, options, &|string| board_in_file(string, options))
}

/// The board under a key, which is given with the option that names it.
pub(crate) fn board_under(record: Keyed, key: Key, options: &Rc<Options>) -> Result<Board, Fault> {
    contents::board(record, key, options, &|string| board_in_file(string, options))
}

/// Reads a string as a file that has to hold one board.
fn board_in_file(string: &str, options: &Options) -> Result<Board, Error> {
    let inner = Options { board_key: "board".to_owned(), is_in_string: true, ..options.clone() };
    let file = Text::new(Source::new(string.as_bytes()), &Rc::new(inner), Context::default());
    file.only_entry("string").board
}
