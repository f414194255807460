//! One key for a position, its rotations and its mirror images.

use crate::random::fingerprint;
use crate::solve::clock::{Clock, Timed};
use crate::solve::table::Key;
use crate::{Board, Player, Position, Size};

/// One way to lay a board onto itself.
#[derive(Clone, Copy)]
struct Symmetry {
    flips_columns: bool,
    flips_rows: bool,
    transposes: bool,
}

impl Symmetry {
    fn all(size: Size, gravity: bool) -> impl Iterator<Item = Self> {
        let count = match size.side() {
            _ if gravity => 2,
            None => 4,
            Some(_) => 8,
        };
        (0..count).map(|bits| Self {
            flips_columns: bits & 1 != 0,
            flips_rows: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    /// The index of the cell that `at` comes to lie on.
    fn image(self, at: Position, size: Size) -> usize {
        let row = at.row as usize;
        let column = at.column as usize;
        let row = if self.flips_rows { size.rows() - 1 - row } else { row };
        let column = if self.flips_columns { size.columns() - 1 - column } else { column };
        if self.transposes { column * size.columns() + row } else { row * size.columns() + column }
    }
}

/// The fingerprint of each image of a position, kept up to date.
pub(super) struct Images {
    size: Size,
    images: Vec<(Symmetry, u128)>,
}

impl Images {
    /// Leaves out each symmetry that lays an X onto an O, as play can never reach that image.
    pub fn new(board: &Board, gravity: bool, clock: &mut Clock) -> Timed<Self> {
        let size = board.size();
        let images = Symmetry::all(size, gravity).map(|symmetry| (symmetry, 0)).collect();
        let mut images = Self { size, images };
        for (index, cell) in board.cells().iter().enumerate() {
            let Some(player) = cell.player() else { continue };
            clock.spend(images.images.len())?;
            let at = size.position(index);
            images.images.retain(|(symmetry, _)| {
                board.cells()[symmetry.image(at, size)] != player.opponent().into()
            });
            images.toggle(at, player);
        }
        Ok(images)
    }

    /// Adds a mark, or takes it away again.
    pub fn toggle(&mut self, at: Position, player: Player) {
        for (symmetry, key) in &mut self.images {
            *key ^= fingerprint(2 * symmetry.image(at, self.size) + player as usize);
        }
    }

    pub fn key(&self, to_move: Player) -> u128 {
        let least = self.images.iter().map(|&(_, key)| key).min().unwrap_or(0);
        least ^ fingerprint(2 * self.size.area() + to_move as usize)
    }
}

impl Key for u128 {
    fn hash(self) -> u64 {
        self as u64
    }

    fn is_late(self) -> bool {
        false
    }
}
