//! Games of Gomoku in SGF. Black is X.

use encoding_rs::Encoding;

use super::sgf_tree::{self, GameTree, Property};
use super::{rule, size_of};
use crate::input::Options;
use crate::input::brackets::json;
use crate::input::moves::script::{FileRule, Flaw, Listener, Mover, Setup, Start, Step};
use crate::input::records::{Tags, refuse_broken_id};
use crate::input::source::{Fault, Source, quote};
use crate::undecoded::{bytes_of, is_undecoded};
use crate::{
    Board, Cell, Error, ErrorKind, MoveError, Notation, Place, Player, Position, Rules, Size,
};

/// On a board with no longer side, `[tt]` is a pass.
const LARGEST_WITH_TT: usize = 19;

/// The values of a game's main line, in order.
type Values<'a> = [(Property, &'a str)];

pub(crate) fn is_next(source: &mut Source) -> bool {
    sgf_tree::opens_at(source, 0)
}

/// Tells the next game, good or bad; `None` after the last.
pub(crate) fn tell_next(
    source: &mut Source,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Option<Result<(), Error>> {
    skip_space(source);
    source.byte(0)?;
    listener.note_record(source.line, Tags::default());
    if !is_next(source) {
        return Some(Err(skip_stray_text(source)));
    }
    let tree = sgf_tree::read(source);
    let told = match source.take_overflow() {
        Some(error) => Err(error),
        None => {
            let text = &source.window()[..tree.length];
            let told = tags(text, &tree, &setup.options).and_then(|tags| {
                listener.note_record(source.line, tags);
                tell(text, &tree, setup, listener)
            });
            told.map_err(|fault| fault.located(text, source.line))
        }
    };
    source.consume(tree.length);
    Some(told)
}

fn skip_space(source: &mut Source) {
    let end = sgf_tree::after_space(source, 0);
    source.consume(end);
}

/// Text between games may be moves that a stray `)` has cut off.
fn skip_stray_text(source: &mut Source) -> Error {
    const SHOWN_BYTES: usize = 64;
    let mut stray = String::new();
    while source.byte(0).is_some_and(|first| first != b'(' || !is_next(source)) {
        let Some(character) = source.window().chars().next() else { break };
        if stray.len() < SHOWN_BYTES {
            stray.push(character);
        }
        source.consume(character.len_utf8());
    }
    source.take_overflow();
    let shown = quote(stray.lines().next().unwrap_or_default());
    ErrorKind::Syntax.because(format!("expected the `(;` of a game, found {shown}"))
}

fn tell(
    text: &str,
    tree: &GameTree,
    setup: &Setup,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    if let Some((at, due)) = tree.fault {
        let rest = text.get(at..).unwrap_or_default();
        let first = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        return Err(Fault::new(first, ErrorKind::Syntax, format!("expected {due}")));
    }
    let values: Vec<_> =
        tree.values.iter().map(|(name, range)| (*name, text[range.clone()].trim())).collect();
    let first_move =
        values.iter().position(|(name, _)| matches!(name, Property::Black | Property::White));
    let (opening, moves) = values.split_at(first_move.unwrap_or(values.len()));
    let size = size(&values, setup)?;
    let may_be_go = first(&values, Property::Game) != Some("4");
    listener.start_at(Start::File {
        board: set_up(opening, size)?,
        rule: rule(&values),
        may_be_go,
    })?;
    listener.read_as(Notation::for_size(size).like(Place::Square { column: 0, row: 1 }));
    let turns = opening.iter().filter(|(property, _)| *property == Property::ToPlay);
    for &(property, value) in turns.chain(moves) {
        match property {
            Property::Black => tell_move(Player::X, value, size, listener)?,
            Property::White => tell_move(Player::O, value, size, listener)?,
            Property::ToPlay => listener.give_turn_to(colour(value)?),
            Property::AddBlack | Property::AddWhite | Property::AddEmpty => {
                let why = "marks are set up after the first move, which cannot be played";
                return Err(Fault::new(value, ErrorKind::Syntax, why));
            }
            Property::Game | Property::Size | Property::Rules | Property::Application => {}
        }
    }
    Ok(())
}

/// The properties of the root are the game's keys.
fn tags(text: &str, tree: &GameTree, options: &Options) -> Result<Tags, Fault> {
    let value = |key: &str| {
        let (_, range) = tree.root.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(text[range.clone()].trim())
    };
    let encoding = value("CA").and_then(|label| Encoding::for_label(label.as_bytes()));
    let as_json = |value| as_json(&decoded(value, encoding));
    let mut tags = Tags::default();
    if options.is_id_key_given
        && let Some(id) = value(&options.id_key)
    {
        refuse_broken_id(tags.id.insert(as_json(id)))?;
    }
    for key in &options.fields {
        tags.fields.extend(value(key).map(|value| (key.clone(), as_json(value))));
    }
    Ok(tags)
}

/// Many files are UTF-8 whatever they say, so only a value that is not is decoded anew.
fn decoded(value: &str, encoding: Option<&'static Encoding>) -> String {
    match encoding {
        Some(encoding) if value.contains(is_undecoded) => {
            encoding.decode_without_bom_handling(&bytes_of(value)).0.into_owned()
        }
        _ => value.to_owned(),
    }
}

/// A backslash escapes the character after it, or takes a line end away.
fn as_json(value: &str) -> String {
    let mut plain = String::new();
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => plain.extend(characters.next().filter(|&next| next != '\n')),
            _ => plain.push(character),
        }
    }
    json::string(&plain)
}

fn tell_move(
    player: Player,
    value: &str,
    size: Size,
    listener: &mut dyn Listener,
) -> Result<(), Fault> {
    if value.is_empty() || (value == "tt" && size.rows.max(size.columns) <= LARGEST_WITH_TT) {
        listener.give_turn_to(player.opponent());
        return Ok(());
    }
    let at = match point(value, size) {
        Ok(at) => at,
        Err(error) if error.kind() == ErrorKind::OffBoard => {
            return listener.take(value, Err(Flaw::OutOfRange));
        }
        Err(error) => return Err(listener.fault(value, error)),
    };
    let place = Place::Square { column: at.column as u32, row: (size.rows as i64 - at.row) as u32 };
    listener.take(value, Ok(Step::Move { place, mover: Some(Mover::Mark(player)) }))
}

fn colour(value: &str) -> Result<Player, Fault> {
    match value {
        "B" | "b" | "1" => Ok(Player::X),
        "W" | "w" | "2" => Ok(Player::O),
        _ => Err(Fault::new(value, ErrorKind::Syntax, "expected PL[B] or PL[W]")),
    }
}

fn first<'a>(values: &Values<'a>, wanted: Property) -> Option<&'a str> {
    values.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value)
}

/// An editor for another game may say so in its own name alone.
fn rule<'a>(values: &Values<'a>) -> FileRule<'a> {
    match first(values, Property::Application).map(rule::within) {
        Some(unknown @ FileRule::Unknown(_)) => unknown,
        _ => rule::named(first(values, Property::Rules).unwrap_or_default()),
    }
}

/// With no `SZ`, it is the size that was asked for, or else the usual one.
fn size(values: &Values, setup: &Setup) -> Result<Size, Fault> {
    let Some(value) = first(values, Property::Size) else {
        return Ok(setup.settings.size.or(Rules::GOMOKU.size()).ok_or_else(Error::no_cells)?);
    };
    let (columns, rows) = value.split_once(':').unwrap_or((value, value));
    let no_size =
        || Fault::new(value, ErrorKind::Syntax, format!("{} is not a size", quote(value)));
    Ok(size_of(columns, rows).ok_or_else(no_size)??)
}

fn set_up(values: &Values, size: Size) -> Result<Board, Fault> {
    let mut board = Board::new(size);
    for &(name, value) in values {
        let cell = match name {
            Property::AddBlack => Cell::X,
            Property::AddWhite => Cell::O,
            Property::AddEmpty => Cell::Empty,
            _ => continue,
        };
        if value.is_empty() {
            continue;
        }
        let fault = |error: Error| {
            Fault::at(value, error.about(&format!("the setup mark {}", quote(value))))
        };
        let (one, other) = value.split_once(':').unwrap_or((value, value));
        let one = point(one, size).map_err(fault)?;
        let other = point(other, size).map_err(fault)?;
        for row in one.row.min(other.row)..=one.row.max(other.row) {
            for column in one.column.min(other.column)..=one.column.max(other.column) {
                let own = &mut board.cells_mut()[row as usize * size.columns + column as usize];
                if own.player().is_some() && cell.player().is_some() && *own != cell {
                    return Err(fault(MoveError::CellTaken.into()));
                }
                *own = cell;
            }
        }
    }
    Ok(board)
}

/// The column's letter comes first, and `A` follows `z`.
fn point(text: &str, size: Size) -> Result<Position, Error> {
    let not_a_point = || ErrorKind::Syntax.because("expected two letters");
    let index = |letter: u8| match letter {
        b'a'..=b'z' => Ok(i64::from(letter - b'a')),
        b'A'..=b'Z' => Ok(i64::from(letter - b'A') + 26),
        _ => Err(not_a_point()),
    };
    let &[column, row] = text.as_bytes() else { return Err(not_a_point()) };
    let at = Position { row: index(row)?, column: index(column)? };
    match size.index(at) {
        Some(_) => Ok(at),
        None => Err(Error::from(MoveError::OffBoard).with_hint(format!("the board is {size}"))),
    }
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::input::moves::testing::assert_games;

    #[test]
    fn the_main_line_is_played_on_the_files_own_board() {
        assert_games(
            Rules::TIC_TAC_TOE,
            &[
                (
                    "(;GM[4]SZ[10:5];B[ja];W[ab])\n\n(\n;GM[4];W[ab];B[];W[tt];W[aa])",
                    "X9 O10 | O15 O0",
                ),
                ("(;GM[4]SZ[30];B[Aa];W[tt])", "X26 O589"),
                ("(;GM[4]AB[aa:ad]AW[ba];B[ae];W[bb])", "game-over"),
                ("(;GM[4]RU[1]AB[aa:ad][af];B[ae];W[bb])", "X60 O16"),
                (
                    "(;GM[4]AB[aa];W[aa]) (;GM[4];B[pp]) (;GM[4];B[a])",
                    "cell-taken | off-board | syntax",
                ),
                ("(;GM[4];B[aa];AE[aa]) (;GM[4]SZ[x]) (;GM[4]SZ[0])", "syntax | syntax | shape"),
                ("(;GM[4];B[aa]);W[bb]) (;GM[4];B[ba]", "X0 | syntax | syntax"),
                ("(;GM[1];B[aa]) (;B[aa]) (;GM[4]RU[Caro])", "ambiguous | ambiguous | ambiguous"),
            ],
        );
    }

    #[test]
    fn no_tree_is_too_deep() {
        let deep = format!("(;GM[4]{};B[aa]{})", "(;C[x]".repeat(200_000), ")".repeat(200_000));
        assert_games(Rules::TIC_TAC_TOE, &[(&deep, "X0")]);
    }
}
