//! All that a reader says of an input, as text to compare. The fuzz target shares this file.

use std::io::{self, Read};

use boardstate::input::{Boards, Framing, Games, Marks, Options, Planes, ReplayOptions, Search};
use boardstate::{Game, Rules, Size};

/// Hands out at most `size` bytes a read. With 1, no record is ever read in ahead of its turn, so
/// the fast path never starts: that is how tests get the general reader alone.
pub struct Chunked<'a> {
    pub bytes: &'a [u8],
    pub size: usize,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.size.min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

/// One entry a board. With `skim`, a good board's is its state alone, however it was found.
/// Also counts the boards that `next_states` took.
pub fn of_boards(
    input: impl Read,
    options: &Options,
    rules: Rules,
    skim: Option<bool>,
) -> (Vec<String>, usize) {
    let mut boards = Boards::new(input, options.clone());
    let (mut entries, mut skimmed) = (Vec::new(), 0);
    loop {
        if skim == Some(true) {
            let states = boards.next_states(&rules);
            skimmed += states.len();
            entries.extend(states.iter().map(ToString::to_string));
        }
        entries.push(match boards.next_record() {
            Ok(Some(record)) => match record.content.clone().and_then(|board| rules.judge(board)) {
                Ok(verdict) if skim.is_some() => verdict.state.to_string(),
                judged => format!("{record:?} {judged:?}"),
            },
            Ok(None) => return (entries, skimmed),
            Err(error) => return (vec![error.to_string()], skimmed),
        });
    }
}

/// One entry a game.
pub fn of_games(
    input: impl Read,
    game: &Game,
    replay: ReplayOptions,
    options: &Options,
) -> Vec<String> {
    let mut games = Games::with_options(input, game.clone(), replay, options.clone());
    let mut entries = Vec::new();
    let mut has_failed = false;
    loop {
        entries.push(match games.next_record() {
            Ok(Some(record)) => {
                let content = record.content.map(|game| (game.moves(), game.verdict()));
                let content = content.map_err(|error| {
                    // The hint of the first error depends on how much of the input has arrived.
                    if std::mem::replace(&mut has_failed, true) {
                        format!("{error:?}")
                    } else {
                        format!("{error} {:?}", (error.kind(), error.line(), error.excerpt()))
                    }
                });
                format!("{:?}", (record.line, record.id, record.notation, content))
            }
            Ok(None) => return entries,
            Err(error) => return vec![error.to_string()],
        });
    }
}

/// Asserts that the fast paths, in chunks of `chunk`, say what the general readers say.
/// Returns how many boards were skimmed.
pub fn assert_readers_agree(bytes: &[u8], options: &Options, rules: Rules, chunk: usize) -> usize {
    let read = |size, skim| of_boards(Chunked { bytes, size }, options, rules, skim);
    let context = || {
        format!("{:?} in chunks of {chunk}\n{options:?}\n{rules:?}", String::from_utf8_lossy(bytes))
    };
    assert_eq!(read(chunk, None).0, read(1, None).0, "{}", context());
    let (states, skimmed) = read(chunk, Some(true));
    assert_eq!(states, read(1, Some(false)).0, "{}", context());

    let replay = ReplayOptions::default()
        .with_one_based(bytes.len().is_multiple_of(3))
        .with_enforced_turns(bytes.len().is_multiple_of(2));
    if let Ok(game) = Game::new(rules).or_else(|_| Game::infinite(rules)) {
        let play = |size| of_games(Chunked { bytes, size }, &game, replay.clone(), options);
        assert_eq!(play(chunk), play(1), "{}", context());
    }
    skimmed
}

/// Takes rules, options and a size of chunk from the first four bytes, and reads the rest.
pub fn fuzz(data: &[u8]) {
    let Some((&[game, marks, flags, chunk], text)) = data.split_first_chunk() else { return };
    let flag = |bit: u8| flags >> bit & 1 == 1;
    let sized = |rows, columns, k| Rules::new(Size::new(rows, columns)?, k);
    let rules = match game % 10 {
        0..=2 => Ok(Rules::TIC_TAC_TOE),
        3 => Ok(Rules::CONNECT_FOUR),
        4 => sized(2, 2, 2),
        5 => sized(2, 3, 2),
        6 => sized(1, 3, 3),
        7 => sized(3, 1, 1),
        8 => sized(4, 4, 3),
        _ => Rules::any_size(Some(3)),
    };
    let rules = rules.expect("these rules are good");
    let rules = rules.with_exact(flag(0) && flag(1)).with_gravity(rules.has_gravity() != flag(2));

    let mut options = Options::new(rules.size())
        .with_by_column(flag(3))
        .with_bottom_up(flag(4))
        .with_labels(flag(5) && flag(6));
    let custom = [
        ["-", "X", "O"],
        [" ", "X", "O"],
        ["", "1", "0"],
        ["0", "1", "-1"],
        [".", "a", "B"],
        ["2", "0", "1"],
        ["#", "+", "-"],
    ];
    if let Some([empty, x, o]) = custom.get(usize::from(marks % 16)) {
        options = options.with_marks(Marks::new(empty, x, o).expect("these marks are good"));
    }

    let planes = |planes: Result<Planes, _>| planes.expect("these planes are good");
    let options = match marks / 16 {
        4 | 5 => options.with_search(Search::Input),
        6 => options.with_search(Search::Strings).with_board_key("a.0"),
        7 => options.with_framing(Framing::Lines),
        8 => options.with_framing(Framing::Lines).with_search(Search::Input),
        9 => options
            .with_framing(Framing::Csv)
            .with_board_key("a")
            .with_moves_key("b")
            .with_field("c"),
        10 => options.with_framing(Framing::Csv).with_board_key("a..d").with_moves_key("a..b"),
        11 => options.with_planes(planes(Planes::stacked("x,o"))),
        12 => options.with_planes(planes(Planes::channels("empty,-,o,x"))),
        14 => options.with_id_key("a").with_moves_key("move"),
        15 => options.with_start_key("a").with_moves_key("b").with_search(Search::Strings),
        13 => options.with_board_key("a.b").with_start_key("a").with_moves_key("move"),
        _ => options,
    };

    // What comes before a `^` is repeated, so that the fast path has a form to learn.
    let (model, rest) = text.split_at(text.iter().position(|&byte| byte == b'^').unwrap_or(0));
    let stream =
        [&model.repeat(5), rest.get(usize::from(!model.is_empty())..).unwrap_or_default()].concat();
    assert_readers_agree(
        &stream,
        &options,
        rules,
        if flag(7) { usize::MAX } else { 2 + usize::from(chunk) },
    );
}
