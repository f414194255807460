//! A field that nobody asked for, and that says O. It may be saying who moves.

use super::keyed::Keyed;
use super::who::{Who, words};
use crate::input::Options;
use crate::input::brackets::{Form, Value};
use crate::input::cells::bare;
use crate::input::source::{quote, shell_word};
use crate::{Cell, Error, ErrorKind, Player};

/// A field whose name has one of these speaks of the result.
const RESULTS: [&str; 6] = ["winner", "loser", "result", "outcome", "expect", "state"];
/// With these words, a prompt or a board's title gives O the turn.
const TURNS_OF_O: [&str; 8] = [
    "you are o",
    "you re o",
    "you are player o",
    "you play o",
    "play as o",
    "playing as o",
    "o to move",
    "o to play",
];
/// A longer text that does not end in O is about more than whose turn it is.
const MOST_WORDS: usize = 5;

/// The path of the first such field, but for those that are `read`.
pub(crate) fn in_record(record: Keyed, read: &[&str], options: &Options) -> Option<String> {
    match record {
        Keyed::Value(parsed) => in_object(parsed.value(), read, options),
        Keyed::Row(_) if !options.doubts_first_player() => None,
        Keyed::Row(table) => {
            let mut fields = table.fields_but(read);
            let (name, _) =
                fields.find(|(name, text)| !is_about_result(name) && says_o(text, options))?;
            Some(name.to_owned())
        }
    }
}

pub(crate) fn in_object(object: Value, read: &[&str], options: &Options) -> Option<String> {
    if options.doubts_first_player() { below(object, "", read, options) } else { None }
}

/// The key of a position, if the text around its board says that O is to move.
pub(crate) fn beside_board(record: Keyed, key: &str, options: &Options) -> Option<String> {
    if !options.doubts_first_player() {
        return None;
    }
    let field = record.get(key).ok().flatten()?;
    let text = bare(field.text());
    // The letters of a bare board need no closer look.
    if !text.contains(['y', 'Y', 'v', 'V']) {
        return None;
    }
    let spaced = format!(" {} ", words(&text).join(" ").to_lowercase());
    TURNS_OF_O.iter().any(|phrase| spaced.contains(&format!(" {phrase} "))).then(|| key.to_owned())
}

/// The error for a record in which only the default of `--first` makes it X's turn. It does not help
/// to name a field that `is_read` already.
pub(crate) fn may_be_turn_of_o(path: &str, is_read: bool) -> Error {
    let why = format!("X moves first by default, but the field {} says O", quote(path));
    let mut hint = "say who began with --first x or --first o".to_owned();
    if !is_read {
        let key = shell_word(path);
        hint = format!("if that field says who moves, pass --player-key {key}; or {hint}");
    }
    ErrorKind::Ambiguous.because(why).with_hint(hint)
}

fn below(object: Value, prefix: &str, read: &[&str], options: &Options) -> Option<String> {
    object.fields().find_map(|(key, value)| {
        let name = bare(key);
        let path = format!("{prefix}{name}");
        // An object under `state` is the position, and may well have the turn in it.
        let is_position = value.form() == Form::Object && name.to_lowercase().contains("state");
        if read.iter().any(|known| known.eq_ignore_ascii_case(&path))
            || (is_about_result(&name) && !is_position)
        {
            return None;
        }
        match value.form() {
            Form::Object => below(value, &format!("{path}."), read, options),
            Form::CELL => says_o(value.text(), options).then_some(path),
            Form::FLAT => takes_turns_from_o(value).then(|| format!("{path}.0")),
            _ => None,
        }
    })
}

fn is_about_result(name: &str) -> bool {
    let lower = name.to_lowercase();
    RESULTS.iter().any(|word| lower.contains(word))
        || words(name)
            .iter()
            .any(|word| word.to_lowercase().starts_with("win") || word.eq_ignore_ascii_case("won"))
}

/// Whether a text is like `O`, `Player O` or `O to move`, and is no board.
fn says_o(text: &str, options: &Options) -> bool {
    let text = bare(text);
    let is_number = text.contains(|c: char| c.is_ascii_digit());
    if !is_number && options.marks.cell(&text) == Some(Cell::O) {
        return true;
    }
    if !text.contains(['O', 'o']) {
        return false;
    }
    let words = words(&text);
    let has = |mark: &str| words.iter().any(|word| word.eq_ignore_ascii_case(mark));
    let is_prose =
        words.iter().any(|word| word.contains(|c: char| c.is_alphabetic() && !"XOxo".contains(c)));
    if !is_prose {
        return has("o") && text.chars().count() <= "(O)".len();
    }
    let is_short_remark =
        words.len() <= MOST_WORDS && has("o") && !has("x") && !is_about_result(&text);
    is_short_remark || Who::of(&text) == Some(Who::from(Player::O))
}

/// Whether a list is like `["O", "X", "O"]`.
fn takes_turns_from_o(list: Value) -> bool {
    let turns = [Player::O, Player::X].into_iter().cycle();
    let is_due = |(text, due)| Who::of(text) == Some(Who::from(due));
    list.cells().len() > 0 && list.cells().zip(turns).all(is_due)
}
