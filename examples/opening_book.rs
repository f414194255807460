//! Makes the opening book of Connect Four with the solver's own search.
//!
//! ```text
//! cargo run --release --example opening_book new.bin && mv new.bin src/solve/book.bin
//! ```
//!
//! It keeps the entries that the file has, and saves as it goes, so it can be stopped at any time.
//! A full book has nothing left to search, so a new one needs a new file.
//! Once it has every position of up to six moves, it adds those that follow the hardest ones, until
//! the book is full. `src/solve/book.rs` describes the file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::sync::Mutex;
use std::{env, fs, thread};

use boardstate::solve::{Solution, Solver};
use boardstate::{Board, Player, Rules};

const COMPLETE_MOVES: u32 = 6;
const MOST_MOVES: u32 = 8;
const MOST_ENTRIES: usize = 256_000 / size_of::<(Key, Entry)>();
/// How many positions are searched between two saves.
const ROUND: usize = 300;

/// For each column, a 1 and then a bit for each mark from the bottom up, which is set for O.
type Key = [u8; 7];
/// The ending, the best column, that of the mirror image, and the millions of nodes that it took.
type Entry = [u8; 4];
type Book = BTreeMap<Key, Entry>;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: opening_book FILE")?;
    let path = Path::new(&path);
    let mut book = load(path)?;
    let mut levels = vec![BTreeSet::from([[1; 7]])];
    for moves in 0..COMPLETE_MOVES as usize {
        levels.push(levels[moves].iter().flat_map(|&key| children(key)).collect());
    }
    let deepest = Vec::from_iter(levels.pop().unwrap_or_default());
    while search(deepest.iter().copied(), &mut book) {
        save(&book, path)?;
    }
    for &key in levels.iter().rev().flatten() {
        book.insert(key, from_children(key, &book));
    }
    save(&book, path)?;
    while search(after_the_hardest(&book).into_iter(), &mut book) {
        save(&book, path)?;
    }
    Ok(())
}

fn load(path: &Path) -> std::io::Result<Book> {
    let bytes = if path.exists() { fs::read(path)? } else { Vec::new() };
    let records = bytes.as_chunks::<11>().0.iter();
    Ok(records.map(|&[key @ .., a, b, c, d]| (key, [a, b, c, d])).collect())
}

fn save(book: &Book, path: &Path) -> std::io::Result<()> {
    let bytes: Vec<u8> = book.iter().flat_map(|(key, entry)| [&key[..], entry].concat()).collect();
    let part = path.with_extension("part");
    fs::write(&part, bytes)?;
    eprintln!("{} entries", book.len());
    fs::rename(part, path)
}

/// Adds a round of the wanted positions, on every core. False if there is nothing more to add.
fn search(wanted: impl Iterator<Item = Key>, book: &mut Book) -> bool {
    let room = ROUND.min(MOST_ENTRIES.saturating_sub(book.len()));
    let missing: Vec<_> = wanted.filter(|key| !book.contains_key(key)).take(room).collect();
    let queue = Mutex::new(missing.iter());
    let book = Mutex::new(book);
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                let mut solver = Solver::new(Rules::CONNECT_FOUR).with_book(false);
                while let Some(&key) = next() {
                    let entry = solved(key, &mut solver);
                    book.lock().unwrap().insert(key, entry);
                }
            });
        }
    });
    !missing.is_empty()
}

fn solved(key: Key, solver: &mut Solver) -> Entry {
    let mut solve = |key| solver.solve(&board(key)).expect("play reaches it");
    let solution = solve(key);
    let ending = ending_of(&solution, 0);
    let best = solution.best.expect("it goes on").column as usize;
    // Of two equal moves the left one is best, and in the mirror image that is the other.
    let twin = if best < 3 { after(key, 6 - best) } else { None };
    let is_twin_as_good = twin.is_some_and(|twin| ending_of(&solve(twin), 1) == ending);
    let mirrored_best = if is_twin_as_good { best } else { 6 - best };
    [ending as u8, best as u8, mirrored_best as u8, (solution.nodes / 1_000_000).min(255) as u8]
}

/// The ending as the book has it, seen from so many moves earlier.
fn ending_of(solution: &Solution, earlier: usize) -> i8 {
    let ending = solution.ending.expect("there is no time-out");
    match ending.winner {
        Some(Player::X) => (ending.plies + earlier) as i8,
        Some(Player::O) => -((ending.plies + earlier) as i8),
        None => 0,
    }
}

fn from_children(key: Key, book: &Book) -> Entry {
    let best = |key: Key| {
        let endings = [3, 2, 4, 1, 5, 0, 6].into_iter().filter_map(|column| {
            let later = book[&folded(after(key, column)?)][0] as i8;
            Some((later + later.signum(), column as u8))
        });
        // A quick win is worth the most, and a quick loss the least.
        let side = if moves(key).is_multiple_of(2) { 1 } else { -1 };
        let worth = |ending: i8| side * (50 * ending.signum() - ending);
        endings.min_by_key(|&(ending, _)| Reverse(worth(ending))).expect("a column has room")
    };
    let (ending, column) = best(key);
    let (_, mirrored_column) = best(mirrored(key));
    [ending as u8, column, mirrored_column, 0]
}

/// The positions one move after those that took the longest to search, the hardest first.
fn after_the_hardest(book: &Book) -> Vec<Key> {
    let mut parents: Vec<_> = book.iter().filter(|(key, _)| moves(**key) < MOST_MOVES).collect();
    parents.sort_by_key(|(_, [.., effort])| Reverse(*effort));
    let mut seen = BTreeSet::new();
    parents
        .into_iter()
        .flat_map(|(&key, _)| children(key))
        .filter(|&key| seen.insert(key))
        .collect()
}

/// The unfinished positions one move later.
fn children(key: Key) -> impl Iterator<Item = Key> {
    let children = (0..7).filter_map(move |column| after(key, column)).map(folded);
    let judge = |key| Rules::CONNECT_FOUR.judge(&board(key)).expect("play reaches it");
    children.filter(move |&child| judge(child).winner.is_none())
}

fn after(mut key: Key, column: usize) -> Option<Key> {
    let is_full = key[column].ilog2() == 6;
    key[column] = key[column] << 1 | (moves(key) % 2) as u8;
    (!is_full).then_some(key)
}

fn moves(key: Key) -> u32 {
    key.iter().map(|column| column.ilog2()).sum()
}

fn mirrored(mut key: Key) -> Key {
    key.reverse();
    key
}

fn folded(key: Key) -> Key {
    key.min(mirrored(key))
}

fn board(key: Key) -> Board {
    let cell = |column: u8, height: u32| match column.ilog2().checked_sub(height) {
        Some(above) => 1 + (column >> above & 1),
        None => 0,
    };
    let rows = [6, 5, 4, 3, 2, 1].map(|height| key.map(|column| cell(column, height)));
    Board::from_rows(&rows).expect("it is a rectangle of marks")
}
