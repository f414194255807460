//! Making a stencil. It knows nothing of syntax: it guesses which bytes are the cells, and asks the
//! general reader whether other marks in those places read as they should.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::stencil::Stencil;
use super::steps::{LIST_LEVELS, Slot, Step, Word, value_length};
use crate::input::brackets::{self, Value};
use crate::input::detect::Context;
use crate::input::general::Text;
use crate::input::records::{Entry, find, key_is};
use crate::input::source::{Passage, Source, newlines, range_of};
use crate::input::text::characters;
use crate::input::{Options, Search};
use crate::{Board, Cell};

/// A longer record has too little punctuation for its cells to be worth a stencil.
const LONGEST_RECORD: usize = 64 << 10;

/// The boards on which readings differ if on any: all empty, all full, and counting.
const TRIALS: [fn(usize) -> Cell; 4] =
    [|_| Cell::Empty, |_| Cell::X, |_| Cell::O, |index| Cell::ALL[index % 3]];

/// The spellings of empty, X and O.
type Alphabet<'a> = [&'a str; 3];
/// The parts of a record that vary, in order.
type Slots = Vec<(Range<usize>, Slot)>;

/// The stencil of the first record in the text, if all of it is there and it shows all three marks.
pub(super) fn stencil(ahead: &str, context: Context, options: &Rc<Options>) -> Option<Stencil> {
    // What these make of a record depends on more than its cells.
    if !options.fields.is_empty() || options.planes.is_some() || options.search != Search::Off {
        return None;
    }
    let (entry, length) =
        read_alone(ahead.get(..LONGEST_RECORD).unwrap_or(ahead), context, options)?;
    let board = entry.board.ok()?;
    let text = &ahead[..length];
    let record = text.trim_start_matches([',', ' ', '\t', '\n']);
    let tree = brackets::parse(record, options.has_hash_comments()).unwrap_or_default().0;
    let root = tree.root(record);
    let keyed = find(root, &options.board_key).ok()?;
    let content = keyed.map_or(text, Value::text);

    let is_grid = text.trim().contains('\n') || content.contains('\\');
    // Whether an edge of a grid holds labels can turn on its marks.
    if is_grid && (options.labels || options.size.is_none()) {
        return None;
    }
    let words = content.split([' ', '\t', '\n', ',', ';', '|', '[', ']']).collect();
    let cuts = [characters(content).collect(), keyed.unwrap_or(root).leaves().collect(), words];
    let holds = |(alphabet, cells): &(Alphabet, Slots)| {
        TRIALS.into_iter().all(|cell| {
            let text = with_other_marks(text, cells, |index| alphabet[cell(index) as usize]);
            let Some((trial, length)) = read_alone(&text, context, options) else { return false };
            let meant = (0..cells.len()).map(cell);
            let has_board = trial.board.is_ok_and(|own| meant.eq(own.cells().to_vec()));
            // An id may be a part of the board, and then changes with it.
            length == text.len() && has_board && trial.tags.id == entry.tags.id
        })
    };
    let (alphabet, mut slots) = cuts.iter().find_map(|tokens: &Vec<_>| {
        let guess = |marks| Some((marks, find_cells(text, tokens, marks, &board)?));
        alphabets(tokens, is_grid, options).into_iter().filter_map(guess).find(holds)
    })?;
    slots.extend(values_beside(
        root,
        range_of(content, text),
        text,
        entry.tags.id.is_some(),
        options,
    ));
    slots.sort_by_key(|(range, _)| range.start);
    Some(Stencil {
        context,
        steps: steps(text.as_bytes(), slots),
        marks: alphabet.map(|mark| Word::new(mark.as_bytes())),
        lines: newlines(text),
        lines_before: entry.line - 1,
        line: 0,
        tags: entry.tags,
        board,
    })
}

/// The first record of the text and its length, if the general reader needs no byte past the text
/// to read it, and ends in the context in which it began.
fn read_alone(text: &str, context: Context, options: &Rc<Options>) -> Option<(Entry, usize)> {
    let mut reader = Text::new(Source::of(Passage::of(text)), options, context);
    let entry = reader.next()?;
    let detector = reader.detector().filter(|detector| detector.context() == Some(context))?;
    let source = &detector.stream().source;
    (!source.has_ended).then(|| (entry, text.len() - source.window().len()))
}

/// The ways to spell the three cells with these tokens, such that no mix of marks changes how a
/// record is read, as a row of dashes in a grid would, or a `.` after a digit.
fn alphabets<'a>(tokens: &[&'a str], is_grid: bool, options: &Options) -> Vec<Alphabet<'a>> {
    let [empties, xs, os] = Cell::ALL.map(|cell| {
        let is_short = |token: &&str| (1..=Word::LONGEST).contains(&token.len());
        let mut spellings = BTreeSet::from_iter(tokens.iter().copied().filter(is_short));
        spellings.retain(|token| options.marks.cell(token) == Some(cell));
        Vec::from_iter(spellings.into_iter().take(6))
    });
    let mut all = Vec::new();
    for (&empty, &x) in empties.iter().flat_map(|empty| xs.iter().map(move |x| (empty, x))) {
        all.extend(os.iter().map(|&o| [empty, x, o]));
    }
    all.retain(|alphabet @ [empty, x, o]| {
        let is_word =
            |mark: &&str| mark.contains(|c: char| c.is_ascii_alphanumeric() || "\"'".contains(c));
        let is_letter = |mark: &&str| mark.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_plain = *empty == "." || (!is_grid && ["_", "-", " "].contains(empty));
        let begun = |one: &&str| alphabet.iter().filter(|other| other.starts_with(one)).count();
        let are_distinct = alphabet.iter().all(|one| begun(one) == 1);
        are_distinct && (alphabet.iter().all(is_word) || (is_plain && is_letter(x) && is_letter(o)))
    });
    all
}

/// Where the cells are, if the tokens of this alphabet spell the board.
fn find_cells(text: &str, tokens: &[&str], alphabet: Alphabet, board: &Board) -> Option<Slots> {
    let mut marks = tokens.iter().filter(|token| alphabet.contains(token));
    let cell = |written| {
        let index = board.order.upright(written, board.size());
        let mark = marks.next().filter(|&&mark| mark == alphabet[board.cells()[index] as usize])?;
        Some((range_of(mark, text), Slot::Cell(index)))
    };
    let cells = (0..board.cells().len()).map(cell).collect::<Option<_>>()?;
    marks.next().is_none().then_some(cells)
}

fn with_other_marks<'m>(text: &str, cells: &Slots, mark: impl Fn(usize) -> &'m str) -> String {
    let mut text = text.to_owned();
    for (range, slot) in cells.iter().rev() {
        if let &Slot::Cell(index) = slot {
            text.replace_range(range.clone(), mark(index));
        }
    }
    text
}

/// The plain values of an object that may change: those that hold no part of its board or its id,
/// and the id itself.
fn values_beside(
    object: Value,
    content: Range<usize>,
    text: &str,
    has_id: bool,
    options: &Options,
) -> Slots {
    let id_key = options.id_key.as_str();
    let first_step = id_key.split('.').next().unwrap_or_default();
    // An id that stands twice has to be compared with itself, so both are fixed text.
    let has_one_id = has_id && object.fields().filter(|(key, _)| key_is(key, id_key)).count() == 1;
    let mut values = Slots::new();
    for (key, value) in object.fields() {
        let range = range_of(value.text(), text);
        let is_id = has_one_id && key_is(key, id_key);
        let leads_to_id = key_is(key, id_key) || key_is(key, first_step);
        let is_beside = range.end <= content.start || content.end <= range.start;
        let is_plain = value_length(value.text().as_bytes(), LIST_LEVELS) == Some(range.len());
        if is_beside && is_plain && (is_id || !leads_to_id) {
            values.push((range, Slot::Value { is_id }));
        }
    }
    values
}

fn steps(text: &[u8], slots: Slots) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut at = 0;
    for (range, then) in slots.into_iter().chain([(text.len()..text.len(), Slot::Nothing)]) {
        while range.start - at > Word::LONGEST {
            let fixed = Word::new(&text[at..at + Word::LONGEST]);
            steps.push(Step { fixed, then: Slot::Nothing });
            at += Word::LONGEST;
        }
        steps.push(Step { fixed: Word::new(&text[at..range.start]), then });
        at = range.end;
    }
    steps
}
