//! What `.psq` and SGF files share: each brings its own board, and may name its rule.

use super::playback::{Playback, Played};
use crate::input::source::quote;
use crate::{Board, Error, ErrorKind, Notation, Rules, Size};

const STANDARD: Rules = Rules::GOMOKU.with_exact(true);

/// The words that name a rule, in lower case. `None` is a rule that is not played here.
const RULE_NAMES: [(&str, Option<Rules>); 10] = [
    ("caro", None),
    ("connect6", None),
    ("renju", Some(Rules::RENJU)),
    ("rif", Some(Rules::RENJU)),
    ("soosyrv", Some(Rules::RENJU)),
    ("taraguchi", Some(Rules::RENJU)),
    ("yamaguchi", Some(Rules::RENJU)),
    ("standard", Some(STANDARD)),
    ("freestyle", Some(Rules::GOMOKU)),
    ("fastgame", Some(Rules::GOMOKU)),
];
/// KataGomo writes the rule right after this, and its other settings right after the rule.
const KATAGOMO_PREFIX: &str = "basicrule";

/// What a file says of its rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileRule<'a> {
    Unsaid,
    Known(Rules),
    Unknown(&'a str),
    Several(&'a str),
}

impl<'a> FileRule<'a> {
    /// The rule that a longer name, such as a tournament's, has as a word of its own.
    pub fn within(name: &'a str) -> Self {
        let mut found = rules_named_in(name);
        match found.next() {
            Some(first) if found.any(|other| other != first) => Self::Several(name),
            Some(Some(rules)) => Self::Known(rules),
            Some(None) => Self::Unknown(name),
            None => Self::Unsaid,
        }
    }

    /// The value of SGF's `RU`, which is meant as nothing but a rule.
    pub fn named(name: &'a str) -> Self {
        match (name.to_lowercase().as_str(), Self::within(name)) {
            ("" | "gomoku", _) => Self::Unsaid,
            ("0", _) => Self::Known(Rules::GOMOKU),
            ("1", _) => Self::Known(STANDARD),
            ("4", _) => Self::Known(Rules::RENJU),
            (_, Self::Unsaid) => Self::Unknown(name),
            (_, rule) => rule,
        }
    }
}

fn rules_named_in(name: &str) -> impl Iterator<Item = Option<Rules>> + use<> {
    let lower = name.to_ascii_lowercase();
    let mut found = Vec::new();
    for (word, rules) in RULE_NAMES {
        for (start, _) in lower.match_indices(word) {
            let before = &lower[..start];
            let after = &name[start + word.len()..];
            let stands_alone =
                !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic);
            let is_denied = before.trim_end_matches([' ', '-', '_']).ends_with("non");
            // Capitals may part the words of `RenjuCup`, but also those of `NonStandard`.
            let is_capitalised = name.as_bytes()[start].is_ascii_uppercase()
                && name.as_bytes()[start + 1].is_ascii_lowercase()
                && !after.starts_with(char::is_lowercase);
            if before.ends_with(KATAGOMO_PREFIX) || (stands_alone && !is_denied) {
                found.push(rules);
            } else if stands_alone || is_capitalised {
                found.push(None);
            }
        }
    }
    found.into_iter()
}

/// Fails with this doubt of a file's game, unless the options say which game it is.
pub(super) fn refuse_unless_vouched_for(doubt: String, playback: &Playback) -> Played {
    let is_five_in_a_row = playback.game.rules().in_a_row() == Rules::GOMOKU.in_a_row();
    if is_five_in_a_row || playback.settings.in_a_row.is_some() {
        return Ok(());
    }
    let hint = "to judge it by five in a row, pass --game gomoku";
    Err(ErrorKind::Ambiguous.because(doubt).with_hint(hint))
}

/// Sets up the game of a file that begins with this board.
pub(super) fn start(board: &Board, rule: FileRule, playback: &mut Playback) -> Played {
    if playback.has_start() || playback.options.moves_key != "moves" {
        let why = "a game file has its own start and moves, so it takes no --start, --start-key or --moves-key";
        return Err(ErrorKind::Syntax.because(why));
    }
    let size = board.size();
    if playback.notation.size.is_none() {
        return Err(
            ErrorKind::Shape.because(format!("the file's board is {size}, and not infinite"))
        );
    }
    if let Some(expected) = playback.settings.size.filter(|&asked| asked != size) {
        let why = format!("the file's board is {size}, but {expected} is expected");
        return Err(ErrorKind::Shape
            .because(why)
            .with_hint("to use the file's size, leave out --size"));
    }
    playback.start_at(board, rules(rule, playback)?.with_size(size)?)?;
    // A file has its own way to write moves, whatever the options say.
    playback.notation = Notation::new(&playback.game);
    Ok(())
}

fn rules(rule: FileRule, playback: &Playback) -> Result<Rules, Error> {
    let given = playback.game.rules();
    if let FileRule::Unknown(name) = rule {
        let doubt =
            format!("the file names the rule {}, which boardstate does not know", quote(name));
        refuse_unless_vouched_for(doubt, playback)?;
    }
    if let FileRule::Several(name) = rule
        && playback.settings.in_a_row.is_none()
    {
        let why = format!("the file names more than one rule in {}", quote(name));
        let hint = "to set them aside, pass -k 5, with --exact or --game renju if that is the rule";
        return Err(ErrorKind::Ambiguous.because(why).with_hint(hint));
    }
    let rules = match (playback.settings.in_a_row, rule) {
        (None, FileRule::Known(named)) => named,
        _ if given.is_renju() => Rules::RENJU,
        (None, _) => Rules::GOMOKU,
        (length, _) => Rules::GOMOKU.with_in_a_row(length),
    };
    if rules.is_renju() && (given.is_exact() || given.has_gravity()) {
        let error =
            ErrorKind::Ambiguous.because("the file names Renju, which has no --exact or --gravity");
        return Err(error.with_hint("to set its rule aside, pass -k"));
    }
    let is_exact = rules.is_exact() || given.is_exact();
    Ok(rules.with_exact(is_exact).with_gravity(given.has_gravity()).with_first(given.first()))
}

/// The size that two numbers give, as both formats have them: the columns first.
pub(super) fn size(columns: &str, rows: &str) -> Option<Result<Size, Error>> {
    Some(Board::size_of(rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

#[cfg(test)]
mod tests {
    use crate::input::moves::games::Games;
    use crate::input::moves::options::ReplayOptions;
    use crate::{Game, Rules};

    #[test]
    fn a_files_rule_counts_unless_a_length_is_given() {
        const FREE: Option<Rules> = Some(Rules::GOMOKU);
        const EXACT: Option<Rules> = Some(super::STANDARD);
        const RENJU: Option<Rules> = Some(Rules::RENJU);
        let sgf = |rule: &str| format!("(;GM[4]RU[{rule}];B[aa])");
        let psq = |name: &str| format!("Piskvorky 15x15, 0\n1,1,0\n-1\n1,{name}");
        // The rules with no option, under Gomoku, under Renju, and with a length of five.
        for (file, expected) in [
            (sgf(""), [FREE, FREE, RENJU, FREE]),
            (sgf("0"), [FREE, FREE, FREE, FREE]),
            (sgf("Standard"), [EXACT, EXACT, EXACT, FREE]),
            (sgf("RIF"), [RENJU, RENJU, RENJU, FREE]),
            (sgf("RIF 1996"), [RENJU, RENJU, RENJU, FREE]),
            (sgf("basicruleRENJUvcnrule0"), [RENJU, RENJU, RENJU, FREE]),
            (sgf("Nonstandard"), [None, FREE, RENJU, FREE]),
            (sgf("non-standard"), [None, FREE, RENJU, FREE]),
            (sgf("Standard Renju"), [None, None, None, FREE]),
            (psq("Carolina_Open"), [FREE, FREE, RENJU, FREE]),
            (psq("RenjuCup"), [None, FREE, RENJU, FREE]),
            (psq("Freestyle15_1"), [FREE, FREE, FREE, FREE]),
            (sgf("Pente"), [None, FREE, RENJU, FREE]),
            (sgf("]AP[QLizzie-Connect6"), [None, FREE, RENJU, FREE]),
            (psq("7"), [FREE, FREE, RENJU, FREE]),
            (psq("STANDARD1"), [EXACT, EXACT, EXACT, FREE]),
            (psq("Renju2"), [RENJU, RENJU, RENJU, FREE]),
            (psq("Caro"), [None, FREE, RENJU, FREE]),
        ] {
            let asked = [
                (Rules::TIC_TAC_TOE, None),
                (Rules::GOMOKU, None),
                (Rules::RENJU, None),
                (Rules::TIC_TAC_TOE, Some(5)),
            ];
            let found = asked.map(|(rules, length)| {
                let options = ReplayOptions::default().with_in_a_row(length);
                let mut games = Games::new(file.as_bytes(), Game::new(rules).unwrap(), options);
                games.next_record().unwrap().unwrap().content.ok().map(Game::rules)
            });
            assert_eq!(found, expected, "{file}");
        }
    }
}
