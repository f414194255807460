//! A board that keeps track of the lines that are nearly full, and on which a player may pass.

use crate::random::fingerprint;
use crate::rules::Goal;
use crate::solve::clock::{Clock, Timed};
use crate::{Board, Cell, Direction, Player, Position, Size};

/// The lines that lack more marks than this are not listed.
pub(super) const MOST_MISSING: usize = 3;
const DIRECTIONS: usize = Direction::ALL.len();

/// The index of a cell. Each row has a wall after it, and there is room above and below the board,
/// so that no step along a line needs a check.
pub(super) type Spot = u32;

/// As many cells in a row as win: the spot of the first, times four, plus the direction.
#[derive(Clone, Copy)]
pub(super) struct Span(u32);

impl Span {
    pub fn direction(self) -> usize {
        self.0 as usize % DIRECTIONS
    }
}

/// The cells with which a player would win at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wins {
    None,
    One(Spot),
    /// Two of them, which one move cannot both block.
    Several(Spot, Spot),
}

pub(super) struct Field {
    size: Size,
    goal: Goal,
    /// The spot of the top left cell.
    origin: Spot,
    /// What a step in each direction adds to a spot.
    steps: [u32; DIRECTIONS],
    cells: Vec<Cell>,
    /// For each line, the number of X's marks in the low half and of O's in the high half. A line
    /// through a wall has marks of both.
    counts: Vec<u32>,
    /// For each player, the lines that came to lack one, two and three marks, oldest first. A line
    /// stays listed when it is filled further or blocked, so that an undo only has to cut the lists.
    listed: [[Vec<Span>; MOST_MISSING]; 2],
    marks: [Vec<Spot>; 2],
    /// For each mark, how long its player's lists were before it.
    list_lengths: Vec<[usize; MOST_MISSING]>,
    /// Room for the lines through one cell, each with the list that it belongs in.
    nearly_full: Vec<(Span, usize)>,
    /// The fingerprint of all the marks.
    pub key: u128,
}

impl Field {
    pub fn new(board: &Board, goal: Goal, clock: &mut Clock) -> Timed<Self> {
        let size = board.size();
        let width = size.columns() as u32 + 1;
        let origin = (goal.length as u32 + 1) * (width + 1);
        let spots = (origin + (size.rows() as u32 + 2) * width) as usize + 2;
        let mut field = Self {
            size,
            goal,
            origin,
            steps: [1, width, width + 1, width - 1],
            cells: vec![Cell::Empty; spots],
            counts: vec![0; DIRECTIONS * spots],
            listed: Default::default(),
            marks: Default::default(),
            list_lengths: Vec::new(),
            nearly_full: vec![(Span(0), 0); DIRECTIONS * goal.length],
            key: 0,
        };
        let end = origin + size.rows() as u32 * width;
        let above = origin - width - 1..origin;
        let beside = (origin + width - 1..end).step_by(width as usize);
        for wall in above.chain(beside).chain(end..end + width) {
            clock.spend(DIRECTIONS * goal.length)?;
            for line in field.lines_through(wall) {
                field.counts[line.0 as usize] = one_mark(Player::X) + one_mark(Player::O);
            }
        }
        for (index, cell) in board.cells().iter().enumerate() {
            if let Some(player) = cell.player() {
                clock.spend(DIRECTIONS * goal.length)?;
                field.play(field.spot(size.position(index)), player);
            }
        }
        for player in Player::BOTH {
            for missing in 1..=MOST_MISSING {
                field.listed[player as usize][missing - 1] = field.lines(player, missing).collect();
            }
        }
        Ok(field)
    }

    pub fn spot(&self, at: Position) -> Spot {
        self.origin + at.row as u32 * self.width() + at.column as u32
    }

    pub fn position(&self, spot: Spot) -> Position {
        let index = spot - self.origin;
        Position { row: (index / self.width()).into(), column: (index % self.width()).into() }
    }

    fn width(&self) -> u32 {
        self.steps[Direction::Down as usize]
    }

    /// The number of spots, those outside the board included.
    pub fn count_spots(&self) -> usize {
        self.cells.len()
    }

    /// The number of marks that win.
    pub fn length(&self) -> usize {
        self.goal.length
    }

    pub fn has_fouls(&self, player: Player) -> bool {
        self.goal.has_fouls(player)
    }

    /// What is at a place; `None` off the board.
    pub fn cell(&self, at: Position) -> Option<Cell> {
        self.size.index(at).map(|_| self.cells[self.spot(at) as usize])
    }

    pub fn marks(&self, player: Player) -> &[Spot] {
        &self.marks[player as usize]
    }

    pub fn empty_spots(&self) -> impl Iterator<Item = Spot> {
        let spots = (0..self.size.area()).map(|index| self.spot(self.size.position(index)));
        spots.filter(|&spot| self.cells[spot as usize] == Cell::Empty)
    }

    pub fn play(&mut self, spot: Spot, player: Player) {
        self.cells[spot as usize] = player.into();
        self.marks[player as usize].push(spot);
        self.key ^= fingerprint(2 * spot as usize + player as usize);
        let listed = &mut self.listed[player as usize];
        self.list_lengths.push(listed.each_ref().map(Vec::len));

        // Each line is written down, but kept only if it is nearly full. That spares a branch, which
        // would be hard to predict.
        let almost = self.goal.length as u32 - 1;
        let counts = &mut self.counts[..];
        let nearly_full = &mut self.nearly_full[..];
        let mut kept = 0;
        for_each_line(spot, self.steps, self.goal.length, |line| {
            let count = &mut counts[line.0 as usize];
            *count += one_mark(player);
            let list = almost.wrapping_sub(marks_if_open(*count, player)) as usize;
            nearly_full[kept] = (line, list);
            kept += usize::from(list < MOST_MISSING);
        });
        for &(line, list) in &nearly_full[..kept] {
            listed[list].push(line);
        }
    }

    /// Takes back the last mark, which has to be this player's.
    pub fn undo(&mut self, player: Player) {
        let (Some(spot), Some(lengths)) =
            (self.marks[player as usize].pop(), self.list_lengths.pop())
        else {
            return;
        };
        self.cells[spot as usize] = Cell::Empty;
        self.key ^= fingerprint(2 * spot as usize + player as usize);
        for (list, length) in self.listed[player as usize].iter_mut().zip(lengths) {
            list.truncate(length);
        }
        let counts = &mut self.counts[..];
        for_each_line(spot, self.steps, self.goal.length, |line| {
            counts[line.0 as usize] -= one_mark(player)
        });
    }

    /// For each player and direction, how many lines through a cell lack at most two marks, how many
    /// lack three, and how many lack four. Each count is a byte, the lowest first.
    pub fn tally_lines(&self, spot: Spot) -> [[u32; DIRECTIONS]; 2] {
        const TALLY_BY_MISSING: [u32; 6] = [1, 1, 1, 1 << 8, 1 << 16, 0];
        let length = self.goal.length as u32;
        let mut tallies = [[0_u32; DIRECTIONS]; 2];
        for back in 0..length {
            for (direction, step) in self.steps.into_iter().enumerate() {
                let count = self.counts[line_from(spot - back * step, direction as u32).0 as usize];
                for player in Player::BOTH {
                    let missing = length.wrapping_sub(marks_if_open(count, player)).min(5);
                    let tally = &mut tallies[player as usize][direction];
                    *tally = tally.wrapping_add(TALLY_BY_MISSING[missing as usize]);
                }
            }
        }
        tallies
    }

    pub fn lines_through(&self, spot: Spot) -> impl Iterator<Item = Span> + use<> {
        let length = self.goal.length as u32;
        let directions = (0..).zip(self.steps);
        directions.flat_map(move |(direction, step)| {
            (0..length).map(move |back| line_from(spot - back * step, direction))
        })
    }

    /// How many marks a player lacks on a line; `None` if the line is blocked.
    pub fn missing(&self, line: Span, player: Player) -> Option<usize> {
        self.goal.length.checked_sub(marks_if_open(self.counts[line.0 as usize], player) as usize)
    }

    /// The lines on which a player lacks just so many marks, and has at least one.
    pub fn lines(&self, player: Player, missing: usize) -> impl Iterator<Item = Span> {
        self.lines_since(player, missing, 0)
    }

    /// The same, but only those that were made after [`Field::count_listed`] was `count`.
    pub fn lines_since(
        &self,
        player: Player,
        missing: usize,
        count: usize,
    ) -> impl Iterator<Item = Span> {
        let listed = self.listed[player as usize][missing - 1][count..].iter().copied();
        listed.filter(move |&line| {
            self.missing(line, player) == Some(missing) && !self.is_too_long(line, player)
        })
    }

    pub fn count_listed(&self, player: Player, missing: usize) -> usize {
        self.listed[player as usize][missing - 1].len()
    }

    /// Whether filling the line would make a run that is too long to win. No move mends that.
    fn is_too_long(&self, line: Span, player: Player) -> bool {
        if !self.goal.of(player).exact {
            return false;
        }
        let (first, step) = self.start_and_step(line);
        let ends = [first - step, first + self.goal.length as u32 * step];
        ends.iter().any(|&end| self.cells[end as usize] == player.into())
    }

    fn start_and_step(&self, line: Span) -> (Spot, u32) {
        (line.0 / DIRECTIONS as u32, self.steps[line.direction()])
    }

    /// The empty cells of a line.
    pub fn gaps(&self, line: Span) -> impl Iterator<Item = Spot> {
        let (first, step) = self.start_and_step(line);
        let spots = (0..self.goal.length as u32).map(move |steps| first + steps * step);
        spots.filter(|&spot| self.cells[spot as usize] == Cell::Empty)
    }

    /// The empty cells of the player's lines that lack so many marks, some of them several times.
    pub fn gaps_of_lines(&self, player: Player, missing: usize) -> impl Iterator<Item = Spot> {
        self.lines(player, missing).flat_map(|line| self.gaps(line))
    }

    pub fn wins(&self, player: Player) -> Wins {
        let mut wins = Wins::None;
        for line in self.lines(player, 1) {
            match (wins, self.gaps(line).next()) {
                (Wins::None, Some(gap)) => wins = Wins::One(gap),
                (Wins::One(first), Some(gap)) if gap != first => return Wins::Several(first, gap),
                _ => {}
            }
        }
        wins
    }
}

fn line_from(first: Spot, direction: u32) -> Span {
    Span(first * DIRECTIONS as u32 + direction)
}

/// Plain loops are quicker here than [`Field::lines_through`].
#[inline(always)]
fn for_each_line(spot: Spot, steps: [u32; DIRECTIONS], length: usize, mut visit: impl FnMut(Span)) {
    for back in 0..length as u32 {
        for (direction, step) in (0..).zip(steps) {
            visit(line_from(spot - back * step, direction));
        }
    }
}

/// What a mark adds to the count of a line.
#[inline(always)]
fn one_mark(player: Player) -> u32 {
    1 << (16 * player as u32)
}

/// The player's marks on a line, or a far larger number if the opponent has any.
#[inline(always)]
fn marks_if_open(count: u32, player: Player) -> u32 {
    count.rotate_right(16 * player as u32)
}
