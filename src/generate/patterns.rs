//! The shapes that catch a faulty win check. Each family names the mistake that it exposes.
//!
//! A pattern fixes only the cells that matter, and says nothing of who wins: that follows from the
//! rules. One that cannot be played is dropped later.

use std::collections::BTreeSet;

use self::Role::{Empty, Own, Rival};
use super::wrap::Wrap;
use crate::{Cell, Direction, Line, Player, Position, Size};

/// Up to this many cells, every line is tried.
const EVERY_LINE: usize = 19 * 19;
/// Up to this many cells, each in turn is the last one left.
const EVERY_CELL: usize = 8 * 8;

/// A figure, and whose it may be.
pub(super) struct Pattern {
    /// A win is completed on the first of the winner's cells, if it can be.
    figure: Figure,
    /// The first of them for whom play can reach it.
    pub owners: &'static [Player],
    /// The fewest marks that the board is to hold.
    pub marks: usize,
}

impl Pattern {
    /// What its cells must hold.
    pub fn cells(&self, owner: Player) -> Vec<(Position, Cell)> {
        let cell = |role| match role {
            Own => owner.into(),
            Rival => owner.opponent().into(),
            Empty => Cell::Empty,
        };
        self.figure.iter().map(|&(at, role)| (at, cell(role))).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Own,
    Rival,
    Empty,
}

type Figure = Vec<(Position, Role)>;

struct Designer {
    size: Size,
    k: usize,
    patterns: Vec<Pattern>,
    /// Families overlap, the more so the smaller the board.
    known: BTreeSet<BTreeSet<(Position, Role)>>,
}

pub(super) fn all(size: Size, k: usize) -> Vec<Pattern> {
    let mut designer = Designer { size, k, patterns: Vec::new(), known: BTreeSet::new() };
    designer.openings();
    designer.lines();
    designer.near_misses();
    designer.long_runs();
    designer.wraps();
    designer.crosses();
    designer.neighbours();
    designer.full_boards();
    designer.patterns
}

impl Designer {
    /// Empty cells taken for a line; one mark taken for a win.
    fn openings(&mut self) {
        self.add(Vec::new(), &[Player::X], 0);
        self.for_either(self.cells(false).into_iter().map(|at| vec![(at, Own)]));
    }

    /// A missed direction, a loop that stops short, height used for width, a typo in a table.
    fn lines(&mut self) {
        let own = vec![Own; self.k];
        let lines = self.places(self.k, self.size.area() <= EVERY_LINE);
        self.for_both(lines.iter().map(|&line| along(line, &own)), 0);
        let misses = lines.iter().enumerate().map(|(index, &line)| {
            let stranger = [Empty, Rival][index / own.len() % 2];
            along(line, &with(&own, index % own.len(), stranger))
        });
        self.for_either(misses);
    }

    /// A cell left unchecked; a count that is not reset at a gap; cells summed or only compared
    /// with empty.
    fn near_misses(&mut self) {
        let k = self.k;
        for stranger in [Empty, Rival] {
            for hole in spots(k, k <= 8) {
                self.shape(&with(&vec![Own; k], hole, stranger));
                if hole > 0 {
                    self.shape(&with(&vec![Own; k + 1], hole, stranger));
                }
            }
            self.shape(&[vec![Own; k / 2], vec![stranger; 2], vec![Own; k.div_ceil(2)]].concat());
        }
        for own in spots(k + 1, k <= 8) {
            for rival in spots(k + 1 - own, k <= 8) {
                let roles =
                    [vec![Own; own], vec![Rival; rival], vec![Empty; k - own - rival]].concat();
                let lines = self.one_place_each_way(k).into_iter();
                self.for_either(lines.map(|line| along(line, &roles)));
            }
        }
    }

    /// `== k` where longer runs win, `>= k` where they do not; a count that is reset wrongly.
    fn long_runs(&mut self) {
        for length in BTreeSet::from([self.k + 1, self.k + 2, 2 * self.k - 1]) {
            let own = vec![Own; length];
            self.for_both(self.places(length, false).into_iter().map(|line| along(line, &own)), 0);
        }
        let line = vec![Own; self.k];
        let broken_off = |length| [vec![Own; length], vec![Empty]].concat();
        let near_miss = broken_off(self.k - 1);
        let too_long = broken_off(self.k + 1);
        for beside in [&[Rival][..], &[Own, Empty], &[Own, Rival], &near_miss, &too_long] {
            let mirrored: Vec<_> = beside.iter().rev().copied().collect();
            self.shape(&[beside, &line].concat());
            self.shape(&[&line[..], &mirrored].concat());
            self.shape(&[beside, &line, &mirrored].concat());
        }
    }

    /// Runs that are lines only to a program that walks off one edge and on at another.
    fn wraps(&mut self) {
        for (start, direction) in self.starts_near_edges() {
            let walks = Wrap::ALL.map(|wrap| wrap.walk(start, direction, self.size).take(self.k));
            self.for_either(walks.map(|walk| walk.map(|at| (at, Own)).collect()));
        }
    }

    /// Exactly one line demanded; counts added up across directions; a bend taken for a line.
    fn crosses(&mut self) {
        let size = self.size;
        let k = self.k;
        let arm = |at, direction, length: usize| {
            let room =
                Line::through(at, direction, length.checked_sub(1)?, |at| size.index(at).is_some());
            let spare = room.length.checked_sub(length)?;
            Some(room.cells().skip(spare / 2).take(length))
        };
        let mut figures = Vec::new();
        for at in self.cells(false) {
            for (one, other) in pairs(Direction::ALL, Direction::ALL) {
                if one == other {
                    continue;
                }
                let lengths = if one < other {
                    [(k, k), (k - 1, k - 1), (k + 1, k)]
                } else {
                    [(2, k - 1), (k / 2 + 1, k.div_ceil(2)), (k + 1, k)]
                };
                for (first, second) in lengths {
                    let arms = arm(at, one, first).zip(arm(at, other, second));
                    let cells =
                        arms.map(|(first, second)| [at].into_iter().chain(first).chain(second));
                    figures.extend(cells.map(|cells| cells.map(|at| (at, Own)).collect()));
                }
            }
        }
        self.for_either(figures);
    }

    /// A search that gives up at a line of empty cells, a near miss, or a run that is too long.
    fn neighbours(&mut self) {
        let k = self.k;
        let decoys = [(Empty, k), (Rival, k - 1), (Rival, k + 1)];
        for line in self.places(k, false) {
            let is_across = line.direction == Direction::Across;
            let sideways = if is_across { Direction::Down } else { Direction::Across };
            for (shift, (role, length)) in pairs([-1, 1], decoys) {
                let Some(start) = line.start.toward(sideways, shift) else { continue };
                let decoy = along(Line { start, length, ..line }, &vec![role; length]);
                self.for_either([[along(line, &vec![Own; k]), decoy].concat()]);
            }
        }
    }

    /// A draw declared before looking for a win, or before the last cell, or after a fixed number
    /// of moves.
    fn full_boards(&mut self) {
        let area = self.size.area();
        let side = self.size.rows().min(self.size.columns());
        for marks in [9, side * side, area / 2, area - 1, area, area, area, area] {
            self.add(Vec::new(), &[Player::X], marks.min(area));
        }
        for at in self.cells(area <= EVERY_CELL) {
            self.add(vec![(at, Empty)], &[Player::X], area - 1);
        }
        let k = self.k;
        let is_small = area <= EVERY_LINE;
        let lines = if is_small { self.places(k, false) } else { self.one_place_each_way(k) };
        let own = vec![Own; self.k];
        for marks in [area, area - 1, area / 2] {
            self.for_both(lines.iter().map(|&line| along(line, &own)), marks);
        }
    }

    /// A row of roles at the corners, edges and centre, in each direction.
    fn shape(&mut self, roles: &[Role]) {
        self.for_either(self.places(roles.len(), false).into_iter().map(|line| along(line, roles)));
    }

    fn for_both(&mut self, figures: impl IntoIterator<Item = Figure>, marks: usize) {
        for figure in figures {
            self.known.insert(figure.iter().copied().collect());
            self.add(figure.clone(), &[Player::X], marks);
            self.add(figure, &[Player::O], marks);
        }
    }

    /// The players take turns to own these.
    fn for_either(&mut self, figures: impl IntoIterator<Item = Figure>) {
        const TURNS: [&[Player]; 2] = [&[Player::X, Player::O], &[Player::O, Player::X]];
        for figure in figures {
            if self.known.insert(figure.iter().copied().collect()) {
                self.add(figure, TURNS[self.patterns.len() % 2], 0);
            }
        }
    }

    fn add(&mut self, figure: Figure, owners: &'static [Player], marks: usize) {
        self.patterns.push(Pattern { figure, owners, marks });
    }

    /// Where a run of `length` fits: everywhere, or at the corners, edges and centre.
    fn places(&self, length: usize, everywhere: bool) -> Vec<Line> {
        let mut lines = Vec::new();
        for direction in Direction::ALL {
            let (down, right) = direction.step();
            let room = |side: usize, step: i64| {
                (side + 1).saturating_sub(if step == 0 { 1 } else { length })
            };
            let leftmost = if right < 0 { length - 1 } else { 0 };
            for row in spots(room(self.size.rows(), down), everywhere) {
                for column in spots(room(self.size.columns(), right), everywhere) {
                    let start = Position { row: row as i64, column: (leftmost + column) as i64 };
                    lines.push(Line { start, direction, length });
                }
            }
        }
        lines
    }

    fn one_place_each_way(&self, length: usize) -> Vec<Line> {
        let mut lines = self.places(length, false);
        lines.dedup_by_key(|line| line.direction);
        lines
    }

    fn cells(&self, everywhere: bool) -> Vec<Position> {
        let lines = self.places(1, everywhere).into_iter();
        lines.filter(|line| line.direction == Direction::Across).map(|line| line.start).collect()
    }

    /// Cells from which a run of k leaves the board, each with its direction.
    fn starts_near_edges(&self) -> Vec<(Position, Direction)> {
        let size = self.size;
        let reach = self.k as i64 - 1;
        let near_ends = |side: usize| {
            let last = side as i64 - 1;
            let all = size.area() <= EVERY_LINE;
            (0..=last).filter(move |&at| {
                all || [0, reach - 1, last / 2, last - reach + 1, last].contains(&at)
            })
        };
        let cells = pairs(near_ends(size.rows()), near_ends(size.columns())).map(Position::from);
        let leaves = |&(at, direction): &(Position, Direction)| {
            at.toward(direction, reach).and_then(|end| size.index(end)).is_none()
        };
        pairs(cells, Direction::ALL).filter(leaves).collect()
    }
}

/// Each of the first with each of the second.
fn pairs<A: Copy, B>(
    first: impl IntoIterator<Item = A>,
    second: impl IntoIterator<Item = B> + Clone,
) -> impl Iterator<Item = (A, B)> {
    first.into_iter().flat_map(move |a| second.clone().into_iter().map(move |b| (a, b)))
}

/// All of `0..count`, or just its first, middle and last.
fn spots(count: usize, all: bool) -> impl Iterator<Item = usize> {
    (0..count).filter(move |&spot| all || spot == 0 || spot == count / 2 || spot == count - 1)
}

fn with(roles: &[Role], index: usize, role: Role) -> Vec<Role> {
    let mut roles = roles.to_vec();
    roles[index] = role;
    roles
}

/// Roles laid along a line, the middle first: that is where a long run has to be completed.
fn along(line: Line, roles: &[Role]) -> Figure {
    let mut figure: Figure = line.cells().zip(roles.iter().copied()).collect();
    figure.rotate_left(roles.len() / 2);
    figure
}
