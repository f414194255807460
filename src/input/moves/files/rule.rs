//! The rule that a game file names.

use crate::Rules;
use crate::input::moves::script::FileRule;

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

/// The rule that a longer name, such as a tournament's, has as a word of its own.
pub(super) fn within(name: &str) -> FileRule<'_> {
    match rules_named_in(name)[..] {
        [] => FileRule::Unsaid,
        [first, ref others @ ..] if others.iter().any(|&other| other != first) => {
            FileRule::Several(name)
        }
        [Some(rules), ..] => FileRule::Known(rules),
        [None, ..] => FileRule::Unknown(name),
    }
}

/// The value of SGF's `RU`, which is meant as nothing but a rule.
pub(super) fn named(name: &str) -> FileRule<'_> {
    match (name.to_lowercase().as_str(), within(name)) {
        ("" | "gomoku", _) => FileRule::Unsaid,
        ("0", _) => FileRule::Known(Rules::GOMOKU),
        ("1", _) => FileRule::Known(STANDARD),
        ("4", _) => FileRule::Known(Rules::RENJU),
        (_, FileRule::Unsaid) => FileRule::Unknown(name),
        (_, rule) => rule,
    }
}

fn rules_named_in(name: &str) -> Vec<Option<Rules>> {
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
    found
}
