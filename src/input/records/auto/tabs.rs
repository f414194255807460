//! A line of tabs alone is an empty board next to tab-separated boards or their header.

use super::line::Line;
use super::{Auto, Situation};
use crate::input::text::classify::{self, Kind};
use crate::input::text::{Row, Separator};

impl Auto<'_> {
    /// Whether a line is a board's worth of blank cells between tabs.
    pub(super) fn is_tabs_alone(&self, line: &Line) -> bool {
        if line.kind != Kind::Blank {
            return false;
        }
        let text = self.text(line);
        text.contains('\t')
            && text.trim().is_empty()
            && Some(text.matches('\t').count() + 1) == self.options.area()
    }

    pub(super) fn has_tabs(&self, line: &Line) -> bool {
        let text = self.text(line);
        text.contains('\t') && Row::plain(text, &self.options).separator == Separator::Tab
    }

    /// Makes a line of tabs alone a board if it has the company of one. If it has not, neither have
    /// the like lines after it, and it takes them in.
    pub(super) fn settle_tabs(&mut self, line: &mut Line) {
        let is_header = |heading| classify::is_csv_header(heading, self.text(line), &self.options);
        if self.situation == (Situation::AfterOneLineBoard { has_tabs: true })
            || self.prose.heading().is_some_and(is_header)
        {
            line.kind = Kind::Board;
            return;
        }
        let mut below = self.line_at(line.next);
        let mut end = line.next;
        while self.is_tabs_alone(&below) {
            end = below.next;
            below = self.line_at(end);
        }
        if below.kind == Kind::Board && self.has_tabs(&below) {
            line.kind = Kind::Board;
        } else {
            line.next = end;
        }
    }
}
