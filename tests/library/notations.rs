//! Random games are written in every notation, and read back.

use boardstate::generate::RandomPlay;
use boardstate::input::{Framing, Games, Options, PerRecord, ReplayOptions};
use boardstate::{Game, Move, Rules};
use proptest::prelude::*;

use crate::{rules, seeded};

/// R and C are a row and a column, N a number, L a column's letter and U a row from the bottom.
/// P is the player.
const MOVES: [&str; 11] = [
    "R,C",
    "R-C",
    "(R, C)",
    "N",
    "LU",
    "\"LU\"",
    "P(R,C)",
    "R,C,P",
    "P: LU",
    "[R,C]",
    "{\"x\":C,\"y\":R}",
];

#[derive(Clone, Copy, Debug)]
enum Form {
    Line,
    LineWithResult,
    MoveALine,
    NumberedMoves,
    NumberedTurns,
    List,
    String,
    Steps,
    Columns,
}

const FORMS: [Form; 9] = [
    Form::Line,
    Form::LineWithResult,
    Form::MoveALine,
    Form::NumberedMoves,
    Form::NumberedTurns,
    Form::List,
    Form::String,
    Form::Steps,
    Form::Columns,
];

fn spelled(played: &Move, pattern: &str, rules: Rules, base: i64) -> String {
    let size = rules.size().unwrap();
    let (row, column) = (played.at.row, played.at.column);
    let number = if rules.has_gravity() { column } else { row * size.columns() as i64 + column };
    let part = |sign| match sign {
        'R' => (row + base).to_string(),
        'C' => (column + base).to_string(),
        'N' => (number + base).to_string(),
        'L' => char::from(b'a' + column as u8).to_string(),
        'U' => (size.rows() as i64 - row).to_string(),
        'P' => played.player.to_string(),
        other => other.to_string(),
    };
    pattern.chars().map(part).collect()
}

fn written(moves: &[String], id: usize, form: Form) -> String {
    let numbered = |turn: usize| {
        let turns = (1..).zip(moves.chunks(turn));
        turns.map(|(number, moves)| format!("{number}. {}\n", moves.join(" "))).collect()
    };
    let json = |text: &str| serde_json::to_string(text).unwrap();
    match form {
        Form::Line => moves.join(" ") + "\n",
        Form::LineWithResult => moves.join("; ") + " 1/2-1/2\n",
        Form::MoveALine => moves.join("\n") + "\n\n",
        Form::NumberedMoves => numbered(1),
        Form::NumberedTurns => numbered(2),
        Form::List => serde_json::json!({ "moves": moves }).to_string() + "\n",
        Form::String => format!("{{\"moves\": {}}}\n", json(&moves.join(" "))),
        Form::Steps => {
            moves.iter().map(|one| format!("{{\"n\":{id},\"move\":{}}}\n", json(one))).collect()
        }
        Form::Columns => {
            let field = |index| {
                format!("\"{}\"", moves.get(index).map_or("NA", String::as_str).replace('"', ""))
            };
            (0..225).map(field).collect::<Vec<_>>().join(",") + "\n"
        }
    }
}

fn read(
    text: &str,
    rules: Rules,
    replay: ReplayOptions,
    options: Options,
) -> Vec<Result<Vec<Move>, String>> {
    let mut games =
        Games::with_options(text.as_bytes(), Game::new(rules).unwrap(), replay, options);
    let next = || {
        let content = games.next_record().unwrap()?.content;
        Some(content.map(|game| game.moves().to_vec()).map_err(|error| error.to_string()))
    };
    std::iter::from_fn(next).collect()
}

/// Shorter games are ambiguous in some notations.
fn random_games(rules: Rules, seed: u64) -> Vec<Vec<Move>> {
    let mut play = RandomPlay::new(rules, seed).unwrap();
    let games = std::iter::repeat_with(|| play.next_position().moves().to_vec());
    games.filter(|moves| moves.len() >= 3).take(3).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_game_is_read_back_from_every_notation(
        rules in prop::sample::select(vec![Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR, Rules::GOMOKU, rules(4, 11, 4)]),
        pattern in prop::sample::select(&MOVES[..]),
        form in prop::sample::select(&FORMS[..]),
        one_based: bool,
        seed: u64,
    ) {
        // At the start of a line, these brackets open a record.
        let begins_line = matches!(form, Form::Line | Form::LineWithResult | Form::MoveALine);
        prop_assume!(!(begins_line && pattern.starts_with(['[', '{'])));
        let games = random_games(rules, seed);
        let mut options = Options::default();
        let mut text = String::new();
        match form {
            Form::Steps => options = options.with_moves_key("move").with_id_key("n"),
            Form::Columns => {
                options = options.with_framing(Framing::Csv).with_moves_key("m0..m224");
                text = (0..225).map(|index| format!("m{index}")).collect::<Vec<_>>().join(",") + "\n";
            }
            _ => {}
        }
        for (id, moves) in games.iter().enumerate() {
            let moves: Vec<_> = moves.iter().map(|one| spelled(one, pattern, rules, one_based.into())).collect();
            text += &written(&moves, id, form);
        }
        let mut replay = ReplayOptions::default().with_one_based(one_based);
        // Lines of three moves each could be a table.
        if matches!(form, Form::Line) {
            replay = replay.with_per_record(Some(PerRecord::Game));
        }
        let expected: Vec<_> = games.into_iter().map(Ok).collect();
        prop_assert_eq!(read(&text, rules, replay, options), expected, "\n{}", text);
    }

    #[test]
    fn a_game_is_read_back_from_a_gomoku_file(rows in 5..26_usize, columns in 5..26_usize, is_sgf: bool, seed: u64) {
        let games = random_games(rules(rows, columns, 5), seed);
        let letter = |index: i64| char::from(b'a' + index as u8);
        let mut text = String::new();
        for moves in &games {
            text += &if is_sgf { format!("(;GM[4]SZ[{columns}:{rows}]") } else { format!("Piskvorky {columns}x{rows}, 11:11, 0\n") };
            for (Move { at, .. }, colour) in moves.iter().zip("BW".chars().cycle()) {
                text += &if is_sgf { format!(";{colour}[{}{}]C[a\\]]", letter(at.column), letter(at.row)) } else { format!("{},{},7\n", at.column + 1, at.row + 1) };
            }
            text += if is_sgf { ")\n" } else { "a.zip\nb.zip\n-1\n1,2\n" };
        }
        let expected: Vec<_> = games.into_iter().map(Ok).collect();
        prop_assert_eq!(read(&text, Rules::TIC_TAC_TOE, ReplayOptions::default(), Options::default()), expected, "\n{}", text);
    }
}
