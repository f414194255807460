use std::collections::HashMap;

use super::checker::{Checked, check};
use super::field::{Field, Spot, Wins};
use super::graph::{Edge, Effort, Graph, NodeId};
use super::line::LineOfPlay;
use super::prover::{Prover, Turn};
use super::search::ThreatSearch;
use super::series::{Series, SeriesEnd};
use super::sweep::Sweep;
use super::{defences, zone};
use crate::random::SplitMix64;
use crate::solve::clock::Clock;
use crate::{Board, Game, Player, Rules, Size};

/// The work that a search gets, which takes a few milliseconds.
const STEPS: u64 = 1_000_000;

type Defences = fn(&mut Field, &Series, Player) -> Vec<Spot>;

struct Proof {
    game: Game,
    prover: Prover,
    root: NodeId,
    turn: Turn,
}

impl Proof {
    fn find(game: &Game, attacker: Player, quiet_moves: u8) -> Option<Self> {
        let mut watch = |_, _| {};
        let clock = &mut Clock::new(STEPS, &mut watch);
        let field = Field::new(game.board()?, game.rules().goal(None)?, clock).ok()?;
        let mut prover = Prover::new(field);

        let turn = Turn { attacker, to_move: game.turn(), quiet_moves };
        let root = prover.search_root(turn, usize::MAX, clock).ok()?;
        let is_won = prover.graph.node(root).effort == turn.won();
        is_won.then(|| Self { game: game.clone(), prover, root, turn })
    }

    fn plies(&self) -> usize {
        self.prover.graph.node(self.root).plies as usize
    }

    fn check_on(&self, board: Board) -> Checked {
        check(&self.prover, self.root, self.turn, self.game.rules(), board)
    }

    fn check(&self) -> Checked {
        self.check_on(self.game.board().unwrap().clone())
    }

    /// Takes each defence that is not in this list out of the proof.
    fn keep_only(&mut self, defences: Defences) {
        self.keep_only_below(self.root, self.turn.to_move, defences);
    }

    fn keep_only_below(&mut self, node: NodeId, to_move: Player, defences: Defences) {
        let Prover { field, graph, .. } = &mut self.prover;
        let mut edges = graph.edges_of(node).to_vec();
        if to_move != self.turn.attacker {
            let kept = defences(field, &graph.series_of(node), to_move);
            edges.retain(|edge| kept.contains(&edge.spot));
            graph.set_edges(node, edges.clone());
        }
        for edge in edges {
            self.prover.field.play(edge.spot, to_move);
            self.keep_only_below(edge.node, to_move.opponent(), defences);
            self.prover.field.undo(to_move);
        }
    }

    fn zone(&mut self) -> Vec<Spot> {
        let Prover { field, graph, .. } = &mut self.prover;
        let mut watch = |_, _| {};
        let clock = &mut Clock::new(u64::MAX, &mut watch);
        zone::replies(field, graph, self.root, self.turn.attacker, clock).unwrap()
    }

    /// Returns how many extra marks were tried.
    fn assert_holds_outside_its_zone(&mut self) -> usize {
        let attacker = self.turn.attacker;
        let zone = self.zone();
        let mut outside: Vec<_> = self.game.legal_moves().collect();
        outside.retain(|&at| !zone.contains(&self.prover.field.spot(at)));
        for &at in &outside {
            let mut board = self.game.board().unwrap().clone();
            board.place(at, attacker.opponent()).unwrap();
            self.assert_holds(self.check_on(board));
        }
        outside.len()
    }

    #[track_caller]
    fn assert_holds(&self, checked: Checked) {
        let plies = self.plies();
        let holds = checked.as_ref().is_ok_and(|&found| found <= plies);
        assert!(holds, "{plies} plies, {checked:?}, from\n{}", self.game);
    }
}

/// Unfinished games of random moves, in which no one can win at once.
fn positions(
    rules: Rules,
    marks: std::ops::Range<usize>,
    count: usize,
) -> impl Iterator<Item = Game> {
    let mut random = SplitMix64::new(1);
    let area = rules.size().unwrap().area();
    let game = move || {
        let mut game = Game::new(rules).unwrap();
        for _ in 0..marks.start + random.below(marks.len()) {
            let _ = game.play(random.below(area));
        }
        game
    };
    let is_calm = move |game: &Game| {
        let checker_wins = |player| {
            game.legal_moves().any(|at| {
                let mut game = game.clone();
                game.play_as(player, at).is_ok() && game.verdict().winner.is_some()
            })
        };
        !game.is_over() && !Player::BOTH.into_iter().any(checker_wins)
    };
    std::iter::repeat_with(game).filter(is_calm).take(count)
}

fn rules(rows: usize, columns: usize, length: usize) -> Rules {
    Rules::new(Size::new(rows, columns).unwrap(), length).unwrap()
}

fn renju() -> Rules {
    Rules::RENJU.with_size(Size::new(9, 9).unwrap()).unwrap()
}

/// Positions of several games, with and without `--exact`, and of Renju.
fn assorted(count: usize) -> impl Iterator<Item = Game> {
    let count = if std::env::var_os("FULL_SWEEPS").is_some() { count } else { count / 3 };
    let kinds = [
        (rules(9, 9, 5), 12..30),
        (rules(5, 7, 4), 2..12),
        (rules(9, 9, 6), 25..45),
        (rules(2, 9, 3), 0..5),
    ];
    let games = kinds.into_iter().flat_map(move |(rules, marks)| {
        let games = |is_exact| positions(rules.with_exact(is_exact), marks.clone(), count);
        games(false).chain(games(true))
    });
    games.chain(positions(renju(), 14..30, count))
}

#[test]
fn every_proof_holds_against_every_defence_within_its_plies() {
    let mut long_wins = 0;
    let mut quiet_losses = 0;
    for game in assorted(60) {
        for attacker in Player::BOTH {
            let Some(proof) = Proof::find(&game, attacker, 2) else { continue };
            proof.assert_holds(proof.check());
            long_wins += usize::from(proof.plies() >= 9);
            quiet_losses += usize::from(proof.prover.graph.after_pass(proof.root).is_some());
        }
    }
    assert!(long_wins >= 10 && quiet_losses >= 1, "{long_wins} and {quiet_losses}");
}

#[test]
fn a_proof_holds_with_an_extra_mark_anywhere_outside_its_zone() {
    let mut extra_marks = 0;
    for game in assorted(40) {
        if let Some(mut proof) = Proof::find(&game, game.turn(), 0) {
            extra_marks += proof.assert_holds_outside_its_zone();
        }
    }
    assert!(extra_marks >= 500, "{extra_marks}");
}

#[test]
fn the_zone_has_the_lines_that_come_from_forced_blocks() {
    let board = "......./...OX.O/......O/.X...../...X.../......./.......".parse().unwrap();
    let game = Game::from_board(rules(7, 7, 4), &board).unwrap();
    let mut proof = Proof::find(&game, Player::X, 0).unwrap();
    assert!(proof.assert_holds_outside_its_zone() > 0);
    assert!(proof.zone().contains(&proof.prover.field.spot((6, 2).into())));
}

#[test]
fn a_node_keeps_the_edge_by_which_it_was_won() {
    let mut graph = Graph::new();
    let series = |moves: &'static [Spot]| Series { moves: moves.into(), end: SeriesEnd::Win };
    let slow = graph.add(Effort::FAILURE, series(&[1, 2, 3, 4, 5]), []);
    let quick = graph.add(Effort::open(1, 1), series(&[1]), []);
    let edges = [(7, quick), (8, slow)].map(|(spot, node)| Edge { spot, node, guess: 1 });
    let won = graph.add(Effort::SUCCESS, Series::default(), edges);
    graph.note_win(won, true);
    graph.nodes[quick as usize].effort = Effort::FAILURE;
    assert_eq!(graph.winning_edge(won).map(|edge| edge.spot), Some(8));
}

/// Whether the check finds a hole in some proof that has only these defences.
fn has_hole(mut proofs: impl Iterator<Item = Proof>, defences: Defences) -> bool {
    proofs.any(|mut proof| {
        proof.keep_only(defences);
        proof.check().is_err()
    })
}

#[test]
fn the_check_fails_where_a_defence_is_left_out() {
    let without_fours: Defences = |field, series, defender| {
        [&series.moves[..], &defences::gaps_after_blocks(field, series, defender, 2)].concat()
    };
    let without_fours_with_blocks: Defences = |field, series, defender| {
        series.moves.iter().copied().chain(field.gaps_of_lines(defender, 2)).collect()
    };
    let proofs = |count| {
        positions(rules(9, 9, 5), 20..34, count)
            .filter_map(|game| Proof::find(&game, game.turn(), 0))
    };
    assert!(!has_hole(proofs(30), defences::all));
    assert!(has_hole(proofs(1_000), without_fours));
    assert!(has_hole(proofs(1_000), without_fours_with_blocks));
}

/// Positions of Renju in which X has a forbidden cell. X plays in the middle, and no one makes a four.
fn with_forbidden_cells(count: usize) -> impl Iterator<Item = Game> {
    let mut random = SplitMix64::new(1);
    let game = move || {
        let mut game = Game::new(renju()).unwrap();
        for _ in 0..14 + random.below(24) {
            let margin = if game.turn() == Player::X { 2 } else { 0 };
            let [row, column] = [(); 2].map(|()| margin + random.below(9 - 2 * margin));
            if game.play((row, column)).is_ok() && (game.is_over() || has_four(&game)) {
                game.undo().unwrap();
            }
        }
        game
    };
    std::iter::repeat_with(game).filter(|game| !game.forbidden().is_empty()).take(count)
}

fn has_four(game: &Game) -> bool {
    let mut watch = |_, _| {};
    let clock = &mut Clock::new(u64::MAX, &mut watch);
    let field = Field::new(game.board().unwrap(), game.rules().goal(None).unwrap(), clock).unwrap();
    Player::BOTH.into_iter().any(|player| field.wins(player) != Wins::None)
}

#[test]
fn under_renju_every_proof_holds_also_with_an_extra_mark_and_its_line_has_no_foul() {
    let mut proofs_by_fouls = 0;
    for game in with_forbidden_cells(250) {
        for attacker in Player::BOTH {
            let Some(mut proof) = Proof::find(&game, attacker, 1) else { continue };
            proof.assert_holds(proof.check());
            let Prover { field, graph, .. } = &mut proof.prover;
            let has_foul = graph.edges.iter().any(|edge| edge.node == Graph::FOUL)
                || graph.series_of(proof.root).end == SeriesEnd::ForbiddenBlock;
            proofs_by_fouls += usize::from(has_foul);

            let mut line = LineOfPlay::new(field, game.turn());
            line.follow_proof(graph, proof.root, attacker);
            let mut played = game.clone();
            for at in line.finish(attacker, 0).line {
                played.play(at).unwrap();
            }
            assert_eq!((played.verdict().winner, played.verdict().foul), (Some(attacker), None));
            if attacker == game.turn() {
                proof.assert_holds_outside_its_zone();
            }
        }
    }
    assert!(proofs_by_fouls >= 5, "{proofs_by_fouls}");
}

#[test]
fn under_renju_every_line_of_a_sweep_is_played_to_its_win_with_no_foul() {
    let mut lines = 0;
    for game in with_forbidden_cells(120).filter(|game| game.turn() == Player::X) {
        let mut moves: Vec<_> = game.legal_moves().collect();
        moves.retain(|&at| game.foul_at(at).is_none());
        let mut watch = |_, _| {};
        let clock = &mut Clock::new(5 * STEPS, &mut watch);
        let goal = game.rules().goal(None).unwrap();
        let mut sweep =
            Sweep::new(game.board().unwrap(), goal, Player::BOTH, &moves, clock).unwrap();
        while sweep.may_go_on() && sweep.until_next_win(clock).is_ok() {}
        for win in &sweep.wins {
            let mut played = game.clone();
            for &at in &win.line {
                assert!(played.play(at).is_ok(), "{:?} on\n{game}", win.line);
            }
            let verdict = played.verdict();
            assert_eq!((verdict.winner, verdict.foul), (Some(Player::O), None), "{game}");
            lines += 1;
        }
    }
    assert!(lines > 500, "{lines}");
}

#[test]
fn under_renju_the_check_fails_if_the_grounds_of_a_foul_are_left_out() {
    let without_grounds: Defences = |field, series, defender| {
        let fours = field.gaps_of_lines(defender, 2).collect();
        [series.moves.to_vec(), fours, defences::gaps_after_blocks(field, series, defender, 2)]
            .concat()
    };
    let games = with_forbidden_cells(5_000);
    assert!(has_hole(games.filter_map(|game| Proof::find(&game, Player::O, 0)), without_grounds));
}

type Endings = HashMap<Board, Option<(Player, usize)>>;

/// Who wins under plain minimax, and in how many plies.
fn minimax(game: &mut Game, known: &mut Endings) -> Option<(Player, usize)> {
    if game.is_over() {
        return game.verdict().winner.map(|winner| (winner, 0));
    }
    let board = game.board()?.clone();
    if let Some(&ending) = known.get(&board) {
        return ending;
    }
    let player = game.turn();
    let endings = Vec::from_iter(game.legal_moves()).into_iter().map(|at| {
        game.play(at).unwrap();
        let ending = minimax(game, known).map(|(winner, plies)| (winner, plies + 1));
        game.undo().unwrap();
        ending
    });
    let merit = |ending: &Option<(Player, usize)>| match *ending {
        Some((winner, plies)) if winner == player => 100 - plies as i64,
        Some((_, plies)) => plies as i64 - 100,
        None => 0,
    };
    let ending = endings.max_by_key(merit)?;
    known.insert(board, ending);
    ending
}

#[test]
fn on_small_boards_it_names_the_winner_of_plain_minimax_and_its_line_is_a_win() {
    let mut proofs = 0;
    for (rules, marks) in [
        (rules(3, 3, 3), 1..6),
        (rules(3, 4, 3), 2..7),
        (rules(1, 11, 3), 1..6),
        (rules(3, 6, 4), 11..16),
    ] {
        for is_exact in [false, true] {
            let mut known = HashMap::new();
            for mut game in positions(rules.with_exact(is_exact), marks.clone(), 100) {
                let mut watch = |_, _| {};
                let mut clock = Clock::new(u64::MAX, &mut watch);
                let goal = game.rules().goal(None).unwrap();
                let mut search =
                    ThreatSearch::new(game.board().unwrap(), goal, game.turn(), &mut clock)
                        .unwrap();
                let Some(win) = search.run(&mut clock).unwrap() else { continue };
                proofs += 1;
                let ending = minimax(&mut game, &mut known);
                assert!(
                    ending
                        .is_some_and(|(winner, plies)| winner == win.winner && plies <= win.plies),
                    "{game}"
                );
                assert!(win.line.len() <= win.plies);
                for at in win.line {
                    game.play(at).unwrap();
                }
                assert_eq!(game.verdict().winner, Some(win.winner));
            }
        }
    }
    assert!(proofs > 200, "{proofs}");
}

/// Holds each win that a sweep of these games finds to plain minimax. There have to be wins both for
/// the player to move and for the opponent.
#[track_caller]
fn assert_sweeps_hold(games: impl Iterator<Item = Game>) {
    let mut wins_of_mover = 0;
    let mut wins_of_opponent = 0;
    let mut known = HashMap::new();
    for game in games {
        wins_of_mover += count_checked_wins(&game, game.turn(), &mut known);
        wins_of_opponent += count_checked_wins(&game, game.turn().opponent(), &mut known);
    }
    assert!(wins_of_mover > 5 && wins_of_opponent > 5, "{wins_of_mover}, {wins_of_opponent}");
}

fn count_checked_wins(game: &Game, attacker: Player, known: &mut Endings) -> usize {
    let mut moves: Vec<_> = game.legal_moves().collect();
    moves.retain(|&at| game.turn() == Player::O || game.foul_at(at).is_none());
    let mut watch = |_, _| {};
    let clock = &mut Clock::new(u64::MAX, &mut watch);
    let goal = game.rules().goal(None).unwrap();
    let players = [game.turn(), attacker];
    let mut sweep = Sweep::new(game.board().unwrap(), goal, players, &moves, clock).unwrap();
    while sweep.may_go_on() {
        sweep.until_next_win(clock).unwrap();
    }
    for win in &sweep.wins {
        let mut game = game.clone();
        game.play(win.line[0]).unwrap();
        let (winner, plies) = minimax(&mut game, known).unwrap();
        assert!(winner == attacker && plies < win.plies, "{game}");
        for &at in &win.line[1..] {
            game.play(at).unwrap();
        }
        assert_eq!(game.verdict().winner, Some(attacker));
    }
    sweep.wins.len()
}

#[test]
fn every_win_of_a_sweep_is_one_of_plain_minimax() {
    for is_exact in [false, true] {
        assert_sweeps_hold(positions(rules(3, 4, 3).with_exact(is_exact), 2..7, 60));
        assert_sweeps_hold(positions(rules(4, 6, 4).with_exact(is_exact), 24..32, 40));
    }
}

#[test]
fn under_renju_every_win_of_a_sweep_is_one_of_plain_minimax() {
    // Minimax needs a nearly full board.
    let rules = Rules::RENJU.with_size(Size::new(6, 7).unwrap()).unwrap();
    let mut random = SplitMix64::new(1);
    let late_game = move || {
        let mut game = Game::new(rules).unwrap();
        let marks = 33 + random.below(2);
        for _ in 0..300 {
            let is_played = game.moves().len() < marks && game.play(random.below(42)).is_ok();
            if is_played && (game.is_over() || has_four(&game)) {
                game.undo().unwrap();
            }
        }
        (game.moves().len() == marks && !game.forbidden().is_empty()).then_some(game)
    };
    assert_sweeps_hold(std::iter::repeat_with(late_game).flatten().take(40));
}
