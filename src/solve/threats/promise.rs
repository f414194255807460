//! How promising a move looks. This decides only how soon a proof is found, and never whether it
//! holds. The numbers were tuned on games of Gomoku.

use super::field::{Field, Spot};
use crate::Player;

/// What a mark makes in one direction, by the names that it has where five in a row win.
#[derive(Clone, Copy)]
enum Formation {
    Nothing,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
}

impl Formation {
    /// From a count of [`Field::tally_lines`].
    fn of(tally: u32) -> Self {
        match tally.to_le_bytes() {
            [1..=255, ..] => Self::Four,
            [_, 2..=255, ..] => Self::OpenThree,
            [_, 1, ..] => Self::Three,
            [_, _, 2..=255, _] => Self::OpenTwo,
            [_, _, 1, _] => Self::Two,
            _ => Self::Nothing,
        }
    }
}

/// How one side rates its moves.
pub(super) struct Taste {
    /// The points for each [`Formation`] that a move makes.
    makes: [i32; 6],
    /// The points for each that it keeps the opponent from making.
    prevents: [i32; 6],
    /// A move with this many points is as good as any.
    par: f32,
    /// The points that are added to par for each ply of the search, so that it stays shallow.
    par_by_depth: f32,
    /// The effort doubles for every so many points below par.
    doubling: f32,
}

/// The effort for a move that looks hopeless is two to this power.
const MOST_DOUBLINGS: f32 = 20.0;

impl Taste {
    pub const ATTACKER: Self = Self {
        makes: [0, 1, 8, 8, 20, 18],
        prevents: [0, 0, 0, 2, 0, 6],
        par: 48.0,
        par_by_depth: 0.5,
        doubling: 5.0,
    };
    pub const DEFENDER: Self = Self {
        makes: [0, 1, 2, 3, 10, 40],
        prevents: [0, 1, 2, 3, 5, 8],
        par: 4.0,
        par_by_depth: 0.0,
        doubling: 8.0,
    };

    pub fn points(&self, field: &Field, spot: Spot, player: Player) -> i32 {
        let tallies = field.tally_lines(spot);
        let sum = |points: &[i32; 6], player: Player| -> i32 {
            tallies[player as usize]
                .iter()
                .map(|&tally| points[Formation::of(tally) as usize])
                .sum()
        };
        sum(&self.makes, player) + sum(&self.prevents, player.opponent())
    }

    /// A guess at the effort to show that a move with these points is good.
    pub fn effort(&self, points: i32, depth: usize) -> u32 {
        let par = self.par + self.par_by_depth * depth as f32;
        let doublings = (par - points as f32) / self.doubling;
        1 + doublings.min(MOST_DOUBLINGS).exp2() as u32
    }
}
