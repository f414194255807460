//! The shapes that catch a faulty check of Renju's fouls.
//!
//! A shape is a few *arms* that cross at the last move, each along one direction. In an arm, `*` is
//! that move, `X` its player's mark, `O` the other's, `.` an empty cell and `|` the edge of the board.
//! A shape says nothing of who wins: that follows from the rules.

use std::collections::BTreeMap;

use crate::foul::{FIVE, foul_at};
use crate::random::SplitMix64;
use crate::{Cell, Direction, Foul, Player, Position, Size};

const THREE: &str = "..X*X..";
const FOUR: &str = "OX*XX..";

const THREES: &[&str] =
    &["...*XX...", THREE, "..*X.X..", "..X*.X..", "..*.XX..", "O.*XX...", "X..*XX..."];
const FOURS: &[&str] = &[FOUR, "O*XXX..", "OXXX*..", ".*.XXX.", ".*X.XX.", ".X*X.X.", "X.*XXX.."];
const OPEN_FOURS: &[&str] = &["..*XXX..", "..X*XX.."];
const FIVES: &[&str] = &[".*XXXX.", ".X*XXX.", "OXX*XXO", "X.XX*XX.X"];
const OVERLINES: &[&str] = &[".X*XXXX.", "OXX*XXXO", ".XXX*XXX.", ".XXXX*XXXX."];
const NOTHING: &[&str] = &["*"];

/// Each kind has one arm from each of its lists, in every combination.
const KINDS: &[(&str, &[&[&str]])] = &[
    ("overline", &[OVERLINES, &["*", THREE, FOUR]]),
    ("double-four", &[FOURS, FOURS]),
    ("double-four", &[OPEN_FOURS, &[FOUR, "..X*XX.."], &["*", THREE]]),
    ("two fours in a line", &[&[".X.*XX.X.", ".X.X*X.X.", ".XX.*X.XX.", ".XXX.*.XXX."], NOTHING]),
    ("double-three", &[THREES, THREES]),
    ("double-three", &[THREES, &[THREE], &[THREE, FOUR, "O*XX..."]]),
    (
        "blocked threes",
        &[&["O*XX...", "OX*X...", "O.*XX.O", "O*X.X..", "..*X.XO", "..*XOX.."], THREES],
    ),
    ("broken threes", &[&["..*.X.X..", "..*..XX..", "..X.*.X..", "X..*XX..X", "X..*XX.O"], THREES]),
    (
        "threes at the edge",
        &[&["|*XX...", "|X*X...", "|.*XX...", "|.X*X.O", "|*.XX..", "|.*X.X.."], THREES],
    ),
    ("fours at the edge", &[&["|*XXX..", "|X*XXO", "|.XX*XO", "|X.*XX.X."], FOURS]),
    ("open fours", &[OPEN_FOURS, &["*", THREE]]),
    (
        "fours that make six",
        &[&["X.*XXXO", ".XX.*XX.O", "X.X*XX.X", "XX.X*X.X."], &["*", THREE, FOUR]],
    ),
    ("a four and a three", &[FOURS, THREES]),
    ("a five and a foul", &[FIVES, &[THREE], &[THREE]]),
    ("a five and a foul", &[FIVES, &[FOUR], &[FOUR]]),
    ("a five and a foul", &[FIVES, &[".X.X*X.X.", ".XX*XXX."]]),
];

/// What may lie on the one cell that would make a three an open four, and whether that spoils it.
const SPOILERS: &[(&[&str], bool)] = &[
    (&[FOUR], true),
    (&["..X*XX.."], true),
    (&[".XX*XXX."], true),
    (&[".XX*XX."], true),
    (&[THREE, THREE], true),
    (&[THREE], false),
    (&[THREE, "OX*X..."], false),
];
/// Threes whose only way to an open four is the next cell on, or the one before that.
const NARROW_THREES: [(&str, i64); 2] = [("..X*.X..", 1), ("O.X*X...", 2)];
/// How many false threes may hang on one another.
const MOST_LINKS: usize = 4;

/// How many times each shape is laid down, in other directions and places.
const COPIES: usize = 4;
const COPIES_OF_CHAINS: usize = 24;
/// How often a shape is tried before it is taken not to fit.
const TRIES: usize = 400;

pub(super) struct FoulShape {
    pub kind: &'static str,
    pub cells: Vec<(Position, Cell)>,
    pub last_move: (Player, Position),
}

pub(super) fn all(size: Size) -> Vec<FoulShape> {
    let mut layer = Layer { size, random: SplitMix64::new(0), shapes: Vec::new() };
    for &(kind, lists) in KINDS {
        for arms in combinations(lists) {
            for _ in 0..COPIES {
                layer.add(kind, Player::X, |sketch| sketch.cross(&arms));
            }
            layer.add("the same shapes for O", Player::O, |sketch| sketch.cross(&arms));
        }
    }
    for links in 1..=MOST_LINKS {
        for &spoiler in SPOILERS {
            for _ in 0..COPIES_OF_CHAINS {
                layer.add("false threes", Player::X, |sketch| sketch.chain(links, spoiler));
            }
        }
    }
    // Beside a three or a four, each line shows what a check takes it for.
    for arm in every_arm() {
        for partner in [THREE, FOUR] {
            layer.add("every other line", Player::X, |sketch| sketch.cross(&[&arm, partner]));
        }
    }
    layer.shapes
}

fn combinations(lists: &[&[&'static str]]) -> Vec<Vec<&'static str>> {
    let Some((last, earlier)) = lists.split_last() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for arms in combinations(earlier) {
        all.extend(last.iter().map(|&arm| [&arms[..], &[arm]].concat()));
    }
    all
}

/// Every arm with two to five marks beside the move, but for mirror images.
fn every_arm() -> Vec<String> {
    let mut sides = Vec::new();
    for length in 0..=FIVE {
        for marks in 0..1 << length {
            let side: String =
                (0..length).map(|at| if marks >> at & 1 == 1 { 'X' } else { '.' }).collect();
            sides.push(if length < FIVE { side + "O" } else { side });
        }
    }
    let mut arms = Vec::new();
    for (index, left) in sides.iter().enumerate() {
        let left: String = left.chars().rev().collect();
        arms.extend(sides[index..].iter().map(|right| format!("{left}*{right}")));
    }
    arms.retain(|arm| (2..=FIVE).contains(&arm.matches('X').count()));
    arms
}

struct Layer {
    size: Size,
    random: SplitMix64,
    shapes: Vec<FoulShape>,
}

impl Layer {
    /// Lays a shape down at random, until it fits.
    fn add(&mut self, kind: &'static str, owner: Player, draw: impl Fn(&mut Sketch) -> Option<()>) {
        for _ in 0..TRIES {
            let at = self.size.position(self.random.below(self.size.area()));
            let mut sketch = Sketch {
                size: self.size,
                owner,
                at,
                cells: BTreeMap::new(),
                random: &mut self.random,
            };
            if draw(&mut sketch).is_some() {
                let cells = sketch.cells.into_iter().collect();
                return self.shapes.push(FoulShape { kind, cells, last_move: (owner, at) });
            }
        }
    }
}

/// One try at a shape. Each method fails if what it draws does not fit.
struct Sketch<'r> {
    size: Size,
    owner: Player,
    /// The last move.
    at: Position,
    cells: BTreeMap<Position, Cell>,
    random: &'r mut SplitMix64,
}

/// A direction, and 1 or -1 for the way along it.
type Heading = (Direction, i64);

impl Sketch<'_> {
    fn cross(&mut self, arms: &[&str]) -> Option<()> {
        self.cells.insert(self.at, self.owner.into());
        self.arms_at(self.at, arms, &mut Direction::ALL.to_vec())
    }

    /// Two threes, of which one can grow only on a cell that makes two more, and so on. The last such
    /// cell has the spoiler.
    fn chain(&mut self, links: usize, (spoiler, spoils): (&[&str], bool)) -> Option<()> {
        self.cells.insert(self.at, self.owner.into());
        let mut at = self.at;
        let mut free = Direction::ALL.to_vec();
        for _ in 0..links {
            self.arms_at(at, &[THREE], &mut free)?;
            let (arm, steps) = NARROW_THREES[self.random.below(NARROW_THREES.len())];
            let (direction, sign) = self.heading(&mut free);
            self.arm(at, arm, (direction, sign))?;
            at = at.toward(direction, sign * steps)?;
            free = Direction::ALL.into_iter().filter(|&other| other != direction).collect();
        }
        // Arms that cross by chance may cut the chain, and the spoiler would then test nothing.
        let before = self.foul();
        self.arms_at(at, spoiler, &mut free)?;
        ((self.foul() != before) == spoils).then_some(())
    }

    fn foul(&self) -> Option<Foul> {
        let planned = |at| self.cells.get(&at).copied().unwrap_or_default();
        foul_at(self.at, |at| self.size.index(at).map(|_| planned(at)))
    }

    fn arms_at(&mut self, at: Position, arms: &[&str], free: &mut Vec<Direction>) -> Option<()> {
        for arm in arms {
            let heading = self.heading(free);
            self.arm(at, arm, heading)?;
        }
        Some(())
    }

    fn heading(&mut self, free: &mut Vec<Direction>) -> Heading {
        let direction = free.swap_remove(self.random.below(free.len()));
        (direction, [1, -1][self.random.below(2)])
    }

    fn arm(&mut self, at: Position, arm: &str, (direction, sign): Heading) -> Option<()> {
        let middle = arm.find('*')? as i64;
        for (index, symbol) in (0..).zip(arm.chars()) {
            let place = at.toward(direction, sign * (index - middle))?;
            let cell = match (symbol, self.size.index(place)) {
                ('*', _) | ('|' | 'O', None) => continue,
                ('|', Some(_)) | (_, None) => return None,
                ('X', _) => self.owner.into(),
                ('O', _) => self.owner.opponent().into(),
                _ => Cell::Empty,
            };
            if *self.cells.entry(place).or_insert(cell) != cell {
                return None;
            }
        }
        Some(())
    }
}
