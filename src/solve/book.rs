//! The opening book of Connect Four, which `examples/opening_book.rs` makes.
//!
//! `book.bin` is a sorted list of records, and is searched where it lies. Of a position and its
//! mirror image it has the one with the lesser key.
//!
//! | bytes | what they hold |
//! |---|---|
//! | 7 | The key. For each column, a 1 and then a bit for each mark from the bottom up, which is set for the second player. |
//! | 1 | The plies to the first player's win, or minus those to the second player's, or 0 for a draw |
//! | 2 | The best column, and that of the mirror image |
//! | 1 | The millions of nodes that it took to search, which tells the maker where to go deeper |

use super::at_once::Setting;
use super::solution::{Ending, Solution};
use crate::{Cell, Player, Rules};

static BOOK: &[u8] = include_bytes!("book.bin");

type BookKey = [u8; 7];

/// Fills in all that the book has: the ending, the best move, and the endings of the choices.
pub(super) fn consult(setting: Setting, player: Player, solution: &mut Solution) {
    let Setting { board, goal, gravity } = setting;
    let rules = Rules::new(board.size(), goal.length).map(|rules| rules.with_gravity(gravity));
    if rules != Ok(Rules::CONNECT_FOUR) || goal.exact {
        return;
    }
    let empty = board.count(Cell::Empty);
    let first = if empty.is_multiple_of(2) { player } else { player.opponent() };
    let with = |column: u8, mark: Player| if mark == first { column << 1 } else { column << 1 | 1 };
    let marks = |column: usize| board.rows().rev().filter_map(move |row| row[column].player());
    let key: BookKey = std::array::from_fn(|column| marks(column).fold(1, with));
    let ending = |signed: i8, earlier: usize| {
        let plies = usize::from(signed.unsigned_abs()) + earlier;
        match signed {
            0 => Ending::exact(None, empty),
            1.. => Ending::exact(Some(first), plies),
            _ => Ending::exact(Some(first.opponent()), plies),
        }
    };
    if let Some((plies, column)) = look_up(key) {
        solution.ending = Some(ending(plies, 0));
        solution.best = setting.legal_moves().into_iter().find(|at| at.column == i64::from(column));
    }
    for choice in &mut solution.choices {
        let mut key = key;
        let column = choice.at.column as usize;
        key[column] = with(key[column], player);
        choice.ending = choice.ending.or(look_up(key).map(|(plies, _)| ending(plies, 1)));
    }
}

/// The ending as the book has it, and the best column.
fn look_up(key: BookKey) -> Option<(i8, u8)> {
    let mut mirrored = key;
    mirrored.reverse();
    let records = BOOK.as_chunks::<11>().0;
    let index = records.binary_search_by(|record| record[..7].cmp(&key.min(mirrored))).ok()?;
    let [.., plies, best, mirrored_best, _] = records[index];
    Some((plies as i8, if key <= mirrored { best } else { mirrored_best }))
}
