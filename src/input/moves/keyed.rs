//! Games in records with keys: objects, and the rows of a table. Beside its moves, such a record
//! may have the board at which it starts.

use std::ops::Range;

use super::playback::{Keyed, Playback, Played, Watcher};
use crate::input::Options;
use crate::input::brackets::{Form, Value};
use crate::input::fault::{Fault, quote};
use crate::input::records::auto::board_in_value;
use crate::input::records::cutter::board_in_columns;
use crate::input::records::fields;
use crate::input::records::table::Table;
use crate::input::warning::{WarningKind, Warnings};
use crate::{Board, Error, ErrorKind};

/// Where a table has its moves, its start, and a board that is no start.
pub(super) struct Columns {
    pub moves: Range<usize>,
    start: Option<Range<usize>>,
    board: Option<usize>,
}

impl Columns {
    pub fn of(table: &Table, options: &Options) -> Result<Self, Error> {
        let start = options.start_key.as_ref().map(|key| table.columns(key, "--start-key"));
        Ok(Self {
            moves: table.columns(&options.moves_key, "--moves-key")?,
            start: start.transpose()?,
            board: table.column("board"),
        })
    }
}

impl Playback {
    /// Plays a bracketed value. `syntax` says whether it is whole.
    pub fn play_record(
        &mut self,
        value: Value,
        syntax: Result<(), Fault>,
        watch: &mut Watcher,
    ) -> Played<Fault> {
        let (tags, has_good_id) =
            fields::tags(value, &self.options.moves_key, &self.options.fields);
        self.tags = tags;
        let moves = match syntax.and(has_good_id).and_then(|()| self.prepare(value)) {
            Ok(moves) => moves,
            Err(fault) => return Ok(Err(fault)),
        };
        let keyed = if value.form() == Form::Object { self.keyed() } else { Keyed::No };
        let outcome = self.play_value(moves, keyed, watch)?;
        if outcome.is_ok()
            && self.may_warn_of_board()
            && let Ok(Some(board)) = fields::find(value, "board")
        {
            self.compare(
                board_in_value(board, self.line, &self.options, &Warnings::default()).ok(),
            );
        }
        Ok(outcome)
    }

    /// Sets up the record's start if it should have one, and returns its moves.
    fn prepare<'a>(&mut self, value: Value<'a>) -> Result<Value<'a>, Fault> {
        let key = &self.options.moves_key;
        let is_named_like_moves = |name: &str, value: Value| {
            value.form() != Form::Object
                && ["move", "action"].iter().any(|word| name.to_lowercase().contains(word))
        };
        let moves = fields::content(value, key)?
            .ok_or_else(|| fields::missing_key(value, key, "--moves-key", &is_named_like_moves))?;
        match &self.options.start_key {
            Some(key) if value.form() == Form::Object => {
                let read =
                    |value: Value| board_in_value(value, self.line, &self.options, &self.warnings);
                let start = fields::find(value, key)?.ok_or_else(|| {
                    fields::missing_key(value, key, "--start-key", &|_, value| read(value).is_ok())
                })?;
                self.start_at(&read(start)?)?;
            }
            _ => self.validate_unkeyed()?,
        }
        Ok(moves)
    }

    /// Fails if each game should name its start, as one that has no keys cannot.
    pub fn validate_unkeyed(&self) -> Result<(), Error> {
        let Some(key) = &self.options.start_key else { return Ok(()) };
        Err(ErrorKind::Syntax
            .because(format!("the game is not an object, so it has no key {}", quote(key))))
    }

    /// Plays the current row. Each of a run of columns holds a move, or nothing.
    pub fn play_row(
        &mut self,
        table: &Table,
        columns: &Columns,
        watch: &mut Watcher,
    ) -> Played<Error> {
        if let Some(start) = columns.start.clone()
            && let Err(error) =
                board_in_columns(table, start, self.line, &self.options, &self.warnings)
                    .and_then(|board| self.start_at(&board))
        {
            return Ok(Err(error));
        }
        let keyed = if columns.moves.len() > 1 { Keyed::AsOneMove } else { self.keyed() };
        for field in table.fields(columns.moves.clone()) {
            if let Err(fault) = self.play_field(field, keyed, watch)? {
                return Ok(Err(fault.located(field, self.line).on_line(self.line)));
            }
        }
        if let Some(column) = columns.board.filter(|_| self.may_warn_of_board()) {
            let unheard = Warnings::default();
            self.compare(
                board_in_columns(table, column..column + 1, self.line, &self.options, &unheard)
                    .ok(),
            );
        }
        Ok(Ok(()))
    }

    fn keyed(&self) -> Keyed {
        let name = self.options.moves_key.rsplit('.').next().unwrap_or_default();
        if name.eq_ignore_ascii_case("move") { Keyed::AsOneMove } else { Keyed::AsMoves }
    }

    fn may_warn_of_board(&self) -> bool {
        self.options.start_key.is_none() && !self.warnings.has(WarningKind::UnusedBoard)
    }

    /// Warns if a record's own board is not the one that was reached.
    fn compare(&self, board: Option<Board>) {
        if board.zip(self.game.board()).is_some_and(|(own, reached)| own != *reached) {
            self.warnings.add(WarningKind::UnusedBoard, self.line);
        }
    }
}
