//! A field that nobody asked for, and that says O. It may be saying who moves.

use super::keyed::Keyed;
use super::who::{Who, words};
use crate::input::Options;
use crate::input::brackets::{Form, Value};
use crate::input::cells::bare;
use crate::input::source::{quote, shell_word};
use crate::{Error, ErrorKind, Player};

/// A field whose name has one of these speaks of the result.
const RESULTS: [&str; 5] = ["winner", "result", "outcome", "expect", "state"];
/// A longer text that does not end in O is about more than whose turn it is.
const MOST_WORDS: usize = 5;

/// The path of the first such field, but for those that are `read`.
pub(crate) fn in_record(record: Keyed, read: &[&str], options: &Options) -> Option<String> {
    match record {
        Keyed::Value(parsed) => in_object(parsed.value(), read, options),
        Keyed::Row(_) if !options.doubts_first_player() => None,
        Keyed::Row(table) => {
            let mut fields = table.fields_but(read);
            let (name, _) = fields.find(|(name, text)| !is_about_result(name) && says_o(text))?;
            Some(name.to_owned())
        }
    }
}

pub(crate) fn in_object(object: Value, read: &[&str], options: &Options) -> Option<String> {
    if options.doubts_first_player() { below(object, "", read) } else { None }
}

/// The error for a record in which only the default of `--first` makes it X's turn.
pub(crate) fn may_be_turn_of_o(path: &str) -> Error {
    let why = format!("X moves first by default, but the field {} says O", quote(path));
    let key = shell_word(path);
    let hint = format!(
        "if that field says who moves, pass --player-key {key}; or say who began with --first x or --first o"
    );
    ErrorKind::Ambiguous.because(why).with_hint(hint)
}

fn below(object: Value, prefix: &str, read: &[&str]) -> Option<String> {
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
            Form::Object => below(value, &format!("{path}."), read),
            Form::CELL => says_o(value.text()).then_some(path),
            Form::FLAT => takes_turns_from_o(value).then(|| format!("{path}.0")),
            _ => None,
        }
    })
}

fn is_about_result(name: &str) -> bool {
    let lower = name.to_lowercase();
    RESULTS.iter().any(|word| lower.contains(word))
        || words(name).iter().any(|word| word.to_lowercase().starts_with("win"))
}

/// Whether a text is like `O`, `Player O` or `O to move`, and is no board.
fn says_o(text: &str) -> bool {
    let text = bare(text);
    if text == "⭕" {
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
    let is_short_remark = words.len() <= MOST_WORDS
        && has("o")
        && !has("x")
        && !is_about_result(&text)
        && !has("won");
    is_short_remark || Who::of(&text) == Some(Who::Mark(Player::O))
}

/// Whether a list is like `["O", "X", "O"]`.
fn takes_turns_from_o(list: Value) -> bool {
    let turns = [Player::O, Player::X].into_iter().cycle();
    let is_due = |(text, due)| Who::of(text) == Some(Who::Mark(due));
    list.cells().len() > 0 && list.cells().zip(turns).all(is_due)
}
