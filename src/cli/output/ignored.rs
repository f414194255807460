//! The last word of a run that has passed over moves.

use boardstate::input::Ignored;

/// A line such as "passed over 3 moves: 2 cell-taken, 1 off-board"; `None` if there were none.
pub fn passed_over(ignored: Ignored) -> Option<String> {
    let moves = match ignored.total() {
        0 => return None,
        1 => "1 move".to_owned(),
        total => format!("{total} moves"),
    };
    let counts = ignored.by_kind().into_iter().zip(Ignored::KINDS).filter(|&(count, _)| count > 0);
    let counts: Vec<_> = counts.map(|(count, kind)| format!("{count} {kind}")).collect();
    Some(format!("passed over {moves}: {}", counts.join(", ")))
}
