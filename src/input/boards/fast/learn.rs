//! Making a stencil. It knows nothing of syntax: it guesses which bytes are the cells, and asks the
//! general reader whether other marks in those places read as they should.

use std::ops::Range;
use std::rc::Rc;

use wide::u8x16;

use super::gaps::Gap;
use super::stencil::{Chunk, Stencil};
use crate::bits::LANES;
use crate::input::brackets::json::plain_scalar_length;
use crate::input::brackets::{Parser, Scanner, Tree};
use crate::input::fault::range_of;
use crate::input::records::auto::{Auto, Context};
use crate::input::records::{Entry, fields};
use crate::input::source::{Source, newlines};
use crate::input::warning::Warnings;
use crate::input::{Options, Search};
use crate::{Board, Cell};

/// A longer record has too little punctuation for its cells to be worth a stencil.
const LONGEST_RECORD: usize = 64 << 10;

/// The bytes of empty, X and O.
type Alphabet = [u8; 3];

/// The stencil of the next record, if that has been read in and has one. It consumes nothing.
#[cold]
pub(super) fn from_next_board(auto: &Auto) -> Option<Stencil> {
    let context = auto.context()?;
    let options = &auto.options;
    // What these make of a record depends on more than its cells.
    if !options.fields.is_empty() || options.planes.is_some() || options.search != Search::Off {
        return None;
    }
    let ahead = auto.source.bytes();
    let (entry, length) = read_alone(&ahead[..ahead.len().min(LONGEST_RECORD)], context, options)?;
    let board = entry.board.ok()?;
    let (content, values) = layout(auto.source.window().get(..length)?, options);
    let text = &ahead[..length];

    let is_grid = text.trim_ascii().contains(&b'\n') || text[content.clone()].contains(&b'\\');
    // Whether an edge of a grid holds labels can turn on its marks.
    if is_grid && (options.labels || options.size.is_none()) {
        return None;
    }
    let (alphabet, offsets) = alphabets(options, is_grid).find_map(|alphabet| {
        let offsets = find_cells(text, content.clone(), alphabet, &board, options)?;
        holds_for_other_boards(text, &offsets, alphabet, context, options)
            .then_some((alphabet, offsets))
    })?;

    let (before, after) =
        values.split_at(values.partition_point(|(value, _)| value.end <= content.start));
    let body = before.last().map_or(0, |(value, _)| value.end)
        ..after.first().map_or(length, |(value, _)| value.start);
    let gaps = |values: &[Field], mut from: usize| {
        let gap = |(value, tag): &Field| Gap {
            before: text[std::mem::replace(&mut from, value.end)..value.start].to_vec(),
            tag: *tag,
        };
        values.iter().map(gap).collect()
    };
    let offsets: Vec<_> = offsets.into_iter().map(|offset| offset - body.start).collect();
    Some(Stencil {
        context,
        head: gaps(before, 0),
        body: chunks(&text[body.clone()], &offsets, alphabet[Cell::Empty as usize]),
        body_length: body.len(),
        tail: gaps(after, body.end),
        end: text[after.last().map_or(length, |(value, _)| value.end)..].to_vec(),
        marks: [alphabet[Cell::X as usize], alphabet[Cell::O as usize]],
        offsets,
        lines: newlines(text),
        lines_before: entry.line - 1,
        line: 0,
        tags: entry.tags,
        board,
    })
}

/// The first record of the text and its length, if the general reader needs no byte past the text
/// to read it, and ends in the context in which it began.
fn read_alone(text: &[u8], context: Context, options: &Rc<Options>) -> Option<(Entry, usize)> {
    // A new source might take any other byte for a byte-order mark.
    if !text.first()?.is_ascii() {
        return None;
    }
    let mut auto = Auto::new(Source::new(text), Rc::clone(options), Warnings::default());
    auto.set_context(context);
    let entry = auto.next()?;
    (auto.context() == Some(context) && !auto.source.has_ended())
        .then(|| (entry, auto.source.consumed()))
}

/// A plain value in an object, and which tag it is.
type Field = (Range<usize>, Option<usize>);

/// Where the board is, and the plain values beside it if the record is an object.
fn layout(text: &str, options: &Options) -> (Range<usize>, Vec<Field>) {
    let mut content = 0..text.len();
    let mut values = Vec::<Field>::new();
    let record = text.trim_start_matches([',', ' ', '\t', '\n']);
    let mut tree = Tree::default();
    if Parser::new(Scanner::new(record, 0, options.has_hash_comments()), &mut tree).parse().is_err()
    {
        return (content, values);
    }
    let object = tree.root(record);
    if let Ok(Some(board)) = fields::find(object, &options.board_key) {
        content = range_of(board.text(), text);
    }
    for (key, value) in object.fields() {
        let range = range_of(value.text(), text);
        if range.start < content.end && content.start < range.end {
            continue;
        }
        // Of two equal keys the later counts.
        let tag = fields::tag_of(key, &options.board_key);
        for (_, earlier) in &mut values {
            earlier.take_if(|earlier| Some(*earlier) == tag);
        }
        if plain_scalar_length(value.text().as_bytes()) == Some(range.len()) {
            values.push((range, tag));
        }
    }
    (content, values)
}

/// The spellings in which no mix of marks changes how a record is read, as a row of dashes in a
/// grid would, or a `.` after a digit.
fn alphabets(options: &Options, is_grid: bool) -> impl Iterator<Item = Alphabet> {
    let letters =
        [*b"XO", *b"xo"].into_iter().flat_map(|[x, o]| b".b_- ".map(|empty| [empty, x, o]));
    let candidates: Vec<_> =
        match options.marks.custom().map(|marks| marks.each_ref().map(String::as_bytes)) {
            None => [*b"012"].into_iter().chain(letters).collect(),
            Some([&[empty], &[x], &[o]]) => vec![[empty, x, o]],
            Some(_) => Vec::new(),
        };
    candidates.into_iter().filter(move |alphabet @ [empty, x, o]| {
        let is_plain =
            empty.is_ascii_alphabetic() || *empty == b'.' || (!is_grid && b"_- ".contains(empty));
        alphabet.iter().all(u8::is_ascii_digit)
            || (is_plain && x.is_ascii_alphabetic() && o.is_ascii_alphabetic())
    })
}

/// The offset of each cell of the upright board, if the alphabet's bytes in the content spell it.
fn find_cells(
    text: &[u8],
    content: Range<usize>,
    alphabet: Alphabet,
    board: &Board,
    options: &Options,
) -> Option<Vec<usize>> {
    let mut found = content.filter(|&at| alphabet.contains(&text[at]));
    let mut offsets = vec![0; board.cells().len()];
    for written in 0..offsets.len() {
        let index = options.order(false).upright(written, board.size());
        offsets[index] =
            found.next().filter(|&at| text[at] == alphabet[board.cells()[index] as usize])?;
    }
    found.next().is_none().then_some(offsets)
}

/// Tries the boards on which readings differ if on any: all empty, all full, and counting.
fn holds_for_other_boards(
    text: &[u8],
    offsets: &[usize],
    alphabet: Alphabet,
    context: Context,
    options: &Rc<Options>,
) -> bool {
    let boards: [fn(usize) -> Cell; 4] =
        [|_| Cell::Empty, |_| Cell::X, |_| Cell::O, |index| Cell::ALL[index % 3]];
    boards.into_iter().all(|cell| {
        let mut text = text.to_vec();
        offsets
            .iter()
            .enumerate()
            .for_each(|(index, &at)| text[at] = alphabet[cell(index) as usize]);
        read_alone(&text, context, options).is_some_and(|(entry, length)| {
            length == text.len()
                && entry.board.is_ok_and(|board| {
                    board.cells().iter().copied().eq((0..offsets.len()).map(cell))
                })
        })
    })
}

fn chunks(body: &[u8], offsets: &[usize], empty: u8) -> Vec<Chunk> {
    let length = body.len().next_multiple_of(LANES);
    let (mut fixed, mut cells, mut beyond) = (vec![0; length], vec![0; length], vec![0; length]);
    fixed[..body.len()].copy_from_slice(body);
    beyond[body.len()..].fill(u8::MAX);
    offsets.iter().for_each(|&at| (fixed[at], cells[at]) = (empty, u8::MAX));
    let lanes = |bytes: &[u8], index: usize| u8x16::from(bytes.as_chunks().0[index]);
    let chunk = |index| Chunk {
        fixed: lanes(&fixed, index),
        cells: lanes(&cells, index),
        beyond: lanes(&beyond, index),
    };
    (0..length / LANES).map(chunk).collect()
}
