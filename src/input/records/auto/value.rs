//! A record that is a bracketed value.

use super::{Auto, Situation, board_in_value};
use crate::input::brackets::{Form, Value};
use crate::input::fault::Fault;
use crate::input::records::framed::{Array, Framed};
use crate::input::records::{Entry, colours, fields};
use crate::input::source::newlines;
use crate::input::{bracketed, planes};
use crate::{Board, ErrorKind};

impl Auto<'_> {
    pub(super) fn value(&mut self, framed: &Framed) {
        let extent = framed.extent(&mut self.source);
        let line = self.source.line_number(extent.start);
        let text = self.source.text(extent.clone());
        let value = self.stream.value(framed, &self.source);
        let (tags, has_good_id) =
            fields::tags(value, &self.options.board_key, &self.options.fields);
        let board = match framed.validate(text).and(has_good_id) {
            Ok(()) => self.board_in(value, framed, line),
            Err(fault) => Err(fault),
        };
        let mut entry =
            Entry { line, tags, board: board.map_err(|fault| fault.located(text, line)) };
        colours::validate(&mut entry, &self.source, extent, &self.options.marks);

        match framed.array {
            Some(Array { index, .. }) if index < Array::MANY && self.options.planes.is_none() => {
                self.doubts.one_hot.element(index, value, line);
            }
            None if framed.span.start > 0 => {
                self.doubts.skip(line, self.source.text(0..framed.span.start), &self.options);
            }
            _ => {}
        }
        // A matrix over several lines is a grid, and may have a header and prose around it.
        if framed.is_whole() && value.form() != Form::Object && newlines(text.as_bytes()) > 0 {
            self.situation = Situation::BelowGrid;
            self.header = None;
            self.doubts.note_grid();
        } else {
            self.situation = Situation::AfterOneLineBoard { has_tabs: false };
            self.refuse_prose();
        }
        self.hand_out(entry);
        self.stream.pass(&mut self.source, framed);
    }

    fn board_in(&self, value: Value, framed: &Framed, line: u64) -> Result<Board, Fault> {
        let options = &self.options;
        if value.form() != Form::Object {
            let is_in_array = framed.array.is_some();
            return bracketed::board(value, options)
                .map_err(|fault| self.with_planes_hint(fault, value, is_in_array));
        }
        let Some(content) = fields::find(value, &options.board_key)? else {
            return Err(self.missing_key(value));
        };
        board_in_value(content, line, options, &self.doubts.warnings)
            .map_err(|fault| self.with_planes_hint(fault, content, false))
    }

    fn missing_key(&self, object: Value) -> Fault {
        let options = &self.options;
        let holds_board = |_: &str, value: Value| {
            bracketed::board(value, options).is_ok()
                || (value.form() == Form::Nested(3)
                    && planes::hint(value, false, options).is_some())
        };
        fields::missing_key(object, &options.board_key, "--board-key", &holds_board)
    }

    fn with_planes_hint(&self, fault: Fault, value: Value, is_in_array: bool) -> Fault {
        let may_be_planes = self.options.planes.is_none()
            && matches!(fault.error.kind(), ErrorKind::Shape | ErrorKind::Mark);
        match planes::hint(value, is_in_array, &self.options).filter(|_| may_be_planes) {
            Some(hint) => fault.with_hint(hint),
            None => fault,
        }
    }
}
