//! What the open lines of a position prove with no search.

use super::lines::{OpenLine, WHOLE};
use super::{Grid, Question, zugzwang};
use crate::Position;
use crate::solve::clock::{Clock, Timed};
use crate::solve::score::Score;

/// What one look at the open lines shows.
#[derive(Default)]
pub(super) struct Survey {
    /// The weight of the lines that the attacker could fill in time.
    potential: u64,
    /// Whether the player to move can fill a line now.
    can_win: bool,
    /// A cell in which the opponent could.
    pub block: Option<Position>,
    /// Whether there is another such cell.
    is_forked: bool,
}

impl Grid {
    pub(super) fn survey(&self, question: Question, clock: &mut Clock) -> Timed<Survey> {
        let Question { attacker, moves, .. } = question;
        let mut survey = Survey::default();
        self.lines.for_each_open(moves.map(|moves| moves.max(1)), clock, |line| {
            if self.is_spoiled(line) {
                return;
            }
            if line.owner == attacker && line.missing <= moves[attacker as usize] {
                survey.potential += line.weight();
            }
            let Some(gap) = self.last_gap(line) else { return };
            if line.owner == self.player {
                survey.can_win = true;
            } else if *survey.block.get_or_insert(gap) != gap {
                survey.is_forked = true;
            }
        })?;
        Ok(survey)
    }

    /// Whether filling the line would make a run that is too long to win.
    fn is_spoiled(&self, line: OpenLine) -> bool {
        let is_own = |steps| self.board.get(line.at(steps)) == Some(line.owner.into());
        self.goal.of(line.owner).exact && (is_own(-1) || is_own(self.goal.length as i64))
    }

    /// The move that would fill a line now.
    fn last_gap(&self, line: OpenLine) -> Option<Position> {
        if line.missing != 1 {
            return None;
        }
        (0..self.goal.length as i64).map(|steps| line.at(steps)).find(|&at| self.is_playable(at))
    }

    /// The score of a player who wins with this move, or cannot stop the opponent's next.
    pub(super) fn score_at_once(&self, survey: &Survey) -> Option<Score> {
        if survey.can_win {
            return Some(self.scale().win_in(1));
        }
        let setting = self.setting();
        let may_not_block = survey.block.is_some_and(|block| setting.is_foul(self.player, block));
        if !survey.is_forked && !may_not_block {
            return None;
        }
        let plies = if setting.has_only_fouls(self.player) { 1 } else { 2 };
        Some(-self.scale().win_in(plies))
    }

    pub(super) fn must_fail(
        &self,
        question: Question,
        survey: &Survey,
        clock: &mut Clock,
    ) -> Timed<bool> {
        if self.may_fill_line(question, survey.potential) {
            return Ok(false);
        }
        if !self.goal.has_fouls(question.attacker.opponent()) {
            return Ok(true);
        }
        // Under Renju, O also wins if X is left with nothing but fouls.
        clock.spend(self.board.size().area())?;
        let plies = question.plies.min(self.empty as usize);
        Ok(!zugzwang::may_come(&self.board, self.player, plies))
    }

    /// A defender who always takes the heaviest cell never lets the potential grow (Erdős and
    /// Selfridge, 1973). If it is below the weight of a whole line on the defender's turn, the attack
    /// fails. One move at most doubles it.
    fn may_fill_line(&self, Question { attacker, moves, .. }: Question, potential: u64) -> bool {
        let is_attackers_turn = attacker == self.player;
        let is_defender_free = !self.gravity && !self.goal.has_fouls(attacker.opponent());
        let needed = match (is_defender_free, is_attackers_turn) {
            (false, _) => 1,
            (true, true) => WHOLE / 2,
            (true, false) => WHOLE,
        };
        // The attacker's move now has been seen to win nothing.
        let has_moves_left = moves[attacker as usize] > usize::from(is_attackers_turn);
        has_moves_left && potential >= needed
    }
}
