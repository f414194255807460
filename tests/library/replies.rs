//! The move in a language model's reply.

use boardstate::input::{Games, Options, ReplayOptions, Search};
use boardstate::{Game, Rules};

/// The last move with the number of its cell, as in `X2`, or the kind of error.
fn last_move(mut games: Games) -> String {
    match games.next_record().unwrap().unwrap().content {
        Ok(game) => {
            let played = game.moves().last().unwrap();
            let columns = game.board().unwrap().size().columns() as i64;
            format!("{}{}", played.player, played.at.row * columns + played.at.column)
        }
        Err(error) => error.kind().to_string(),
    }
}

/// Each reply answers `XX./OO./...`, or the empty board under gravity.
#[track_caller]
fn assert_move(rules: Rules, expected: &[&str], replies: &[&str]) {
    let start =
        if rules.has_gravity() { ["......."; 6].join("/") } else { "XX./OO./...".to_owned() };
    let options = Options::default().with_moves_key("reply").with_search(Search::Strings);
    for reply in replies {
        let record = serde_json::json!({"reply": reply}).to_string();
        let replay = ReplayOptions::default().with_start(start.parse().unwrap());
        let game = Game::new(rules).unwrap();
        let found =
            last_move(Games::with_options(record.as_bytes(), game, replay, options.clone()));
        assert!(expected.contains(&found.as_str()), "{found} in\n{reply}");
    }
}

#[test]
fn a_last_line_that_is_only_a_move_is_the_move() {
    let last_lines = [
        "**(0, 2)**",
        "Row 0, column 2.",
        "**Final answer:** (0, 2)",
        "## Final answer\n\n**[0, 2]**",
        "```\n0,2\n```",
        "```json\n{\"col\": 2, \"row\": 0}\n```",
        r#"{"move": [0, 2], "why": "Not this. Move: 5 only blocks."}"#,
        "<answer>\nc3\n</answer>",
        "\\[\n\\boxed{(0, 2)}\n\\]",
    ];
    for last_line in last_lines {
        let reply = format!("I play (1, 2). No, wait.\nMove: 2,2\n\n{last_line}");
        assert_move(Rules::TIC_TAC_TOE, &["X2"], &[last_line, &reply]);
    }
}

#[test]
fn announcements_that_agree_are_the_move() {
    let replies = [
        "Your move: (1, 2)\nAnswer: I'll take (0,2).",
        r"Blocking at 5 is slow, so $\boxed{2}$.",
        "<think>I play (1,2)</think>I play (0,2), and win.",
        "I play (1,2), or not.</think>I play (0,2), and win.",
        "O threatens (1, 2). I play **[0, 2]**, because (0,2) makes 3 in a row.",
        "If I block at (1,2) the game goes on, so I will place my X at (0, 2).",
        "My move is (0, 2). I take c3 to win.",
        "Move: (0, 2)\nThat completes (0, 0) and (0, 1).",
        "Answer:\n2. Look at the top row.\n3. So I play (0,2).",
        "I play 2.\nHere is my move:\nX X X\nO O 5\nX O 8",
        "I play (0,2).\n[[1, 1, 1],\n[2, 2, 0],\n[0, 0, 0]]",
        "Cell 2!",
        "I choose square 2 to get 3 in a row.",
        "Move: 5\nNo, wait.\nMove: 2",
    ];
    assert_move(Rules::TIC_TAC_TOE, &["X2"], &replies);
    let columns = ["Column 3", "I drop my piece in column 3.", "It lands on (5, 3).\nMove: 3"];
    assert_move(Rules::CONNECT_FOUR, &["X38"], &columns);
}

#[test]
fn a_reply_that_changes_its_mind_or_only_mentions_a_cell_is_refused() {
    let replies = [
        "Move: (1, 2). Wait, I play (0, 2) instead.",
        "I play (2,2)... no, that loses. Better: (0,2).",
        "I play 8. Actually, 2 is stronger.",
        "Move: (0, 2)\nI kept to the format, e.g. Move: (2, 2).",
        "Move: (0, 2)\nSecond best move: (1, 2)",
        "Options:\n- (0, 2)\n- (1, 2)",
        "<think>I play (1, 2), or",
        "I play (2,",
        "O is on (1, 1).\nMove: 2",
        "O is about to take (1,2), but I win with the corner.",
        "Turn 5. I take the top-right corner.",
        "If I play (1,2), the game goes on.",
        "If you take 5, I take 8.",
        "I play (1,2) if I have to.",
        "Should I play (1,2)?",
        "I will not play (1,2).",
        "I play (col, row) = (2, 0)",
        "Move: (2, 0) (column, row)",
        "I play (0,2) or (1,2).",
        "Move: 5\nFinal answer: the corner",
        "Opponent's last move: (1, 2)",
        "I take 3 cells in a row.",
        "Move: [1, 1, 0]",
        "<answer></answer> 5",
        "Somewhere in row 0.",
        "About 2.5",
        "",
    ];
    assert_move(Rules::TIC_TAC_TOE, &["syntax", "ambiguous"], &replies);
}
