//! The position and the rules with which a game begins.

use crate::input::moves::options::ReplayOptions;
use crate::input::moves::script::{FileRule, Setup, Start};
use crate::input::source::quote;
use crate::{Board, Error, ErrorKind, Game, Player, Rules, Size};

/// The game with the size, the length of line and the start that the options ask for.
pub(super) fn usual_game(game: &Game, settings: &ReplayOptions) -> Result<Game, Error> {
    let Some(board) = game.board() else { return Ok(game.clone()) };
    let rules = game.rules().with_in_a_row(settings.in_a_row.or(game.rules().in_a_row()));
    let rules = rules.with_size(settings.size.unwrap_or(board.size()));
    let rules = rules.map_err(|error| Error::from(error).with_hint("see -k and --size"))?;
    match &settings.start {
        Some(start) => from_board(start, settings.turn_at_start, rules, settings),
        None if Ok(rules) == game.rules().with_size(board.size()) => Ok(game.clone()),
        None => Ok(Game::new(rules)?),
    }
}

/// The game of a record or a file that has its own start.
pub(super) fn own_game(start: Start, usual: Rules, setup: &Setup) -> Result<Game, Error> {
    match start {
        Start::Board { board, turn, foul: None } => {
            from_board(&board, turn, usual, &setup.settings)
        }
        Start::Board { board, foul: Some(foul), .. } => {
            usual.prove_foul(&board, foul)?;
            Ok(Game::from_board(usual, &board)?.lost_by(foul))
        }
        Start::File { board, rule, may_be_go } => {
            if may_be_go {
                let doubt = "the file does not say GM[4], so it may be a game of Go";
                refuse_unless_vouched_for(doubt.to_owned(), usual, &setup.settings)?;
            }
            validate_file(board.size(), setup)?;
            let rules = rules_of_file(rule, usual, &setup.settings)?;
            from_board(&board, None, rules.with_size(board.size())?, &setup.settings)
        }
    }
}

fn from_board(
    board: &Board,
    turn: Option<Player>,
    rules: Rules,
    settings: &ReplayOptions,
) -> Result<Game, Error> {
    let rules = turn.map_or(rules, |turn| rules.with_turn(turn, board));
    if settings.enforces_turns {
        rules.prove(board)?;
    }
    let mut game = Game::from_board(rules, board)?;
    if let Some(turn) = turn {
        game.begin_with(turn);
    }
    Ok(game)
}

fn validate_file(size: Size, setup: &Setup) -> Result<(), Error> {
    if setup.has_start() || setup.options.moves_key != "moves" {
        let why = "a game file has its own start and moves, so it takes no --start, --start-key or --moves-key";
        return Err(ErrorKind::Syntax.because(why));
    }
    if setup.notation.size.is_none() {
        let why = format!("the file's board is {size}, and not infinite");
        return Err(ErrorKind::Shape.because(why));
    }
    if let Some(expected) = setup.settings.size.filter(|&asked| asked != size) {
        let why = format!("the file's board is {size}, but {expected} is expected");
        let hint = "to use the file's size, leave out --size and --game";
        return Err(ErrorKind::Shape.because(why).with_hint(hint));
    }
    Ok(())
}

fn rules_of_file(rule: FileRule, usual: Rules, settings: &ReplayOptions) -> Result<Rules, Error> {
    match rule {
        FileRule::Unknown(name) => {
            let doubt =
                format!("the file names the rule {}, which boardstate does not know", quote(name));
            refuse_unless_vouched_for(doubt, usual, settings)?;
        }
        FileRule::Several(name) if settings.in_a_row.is_none() => {
            let why = format!("the file names more than one rule in {}", quote(name));
            let hint =
                "to set them aside, pass -k 5, with --exact or --game renju if that is the rule";
            return Err(ErrorKind::Ambiguous.because(why).with_hint(hint));
        }
        _ => {}
    }
    let rules = match (settings.in_a_row, rule) {
        (None, FileRule::Known(named)) => named,
        _ if usual.is_renju() => Rules::RENJU,
        (None, _) => Rules::GOMOKU,
        (length, _) => Rules::GOMOKU.with_in_a_row(length),
    };
    if rules.is_renju() && (usual.is_exact() || usual.has_gravity()) {
        let error =
            ErrorKind::Ambiguous.because("the file names Renju, which has no --exact or --gravity");
        return Err(error.with_hint("to set its rule aside, pass -k"));
    }
    let is_exact = rules.is_exact() || usual.is_exact();
    Ok(rules.with_exact(is_exact).with_gravity(usual.has_gravity()).with_first(usual.first()))
}

/// Fails with this doubt of a file's game, unless the options say which game it is.
fn refuse_unless_vouched_for(
    doubt: String,
    usual: Rules,
    settings: &ReplayOptions,
) -> Result<(), Error> {
    let is_five_in_a_row = usual.in_a_row() == Rules::GOMOKU.in_a_row();
    if is_five_in_a_row || settings.in_a_row.is_some() {
        return Ok(());
    }
    let hint = "to judge it by five in a row, pass --game gomoku";
    Err(ErrorKind::Ambiguous.because(doubt).with_hint(hint))
}
#[cfg(test)]
mod tests {
    use crate::input::moves::games::Games;
    use crate::input::moves::options::ReplayOptions;
    use crate::{Game, Rules};

    #[test]
    fn a_files_rule_counts_unless_a_length_is_given() {
        const FREE: Option<Rules> = Some(Rules::GOMOKU);
        const EXACT: Option<Rules> = Some(Rules::GOMOKU.with_exact(true));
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
