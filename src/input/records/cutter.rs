//! The four ways to cut an input into boards, behind one type.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use super::Entry;
use super::auto::{Auto, board_in_string, several_boards};
use super::find::{self, Finder};
use super::lines::Lines;
use super::table::Table;
use crate::input::options::{Framing, Search};
use crate::input::source::Source;
use crate::input::warning::Warnings;
use crate::input::{Options, matrix, planes};
use crate::{Board, Error};

pub(crate) struct Cutter<'r> {
    pub way: Way<'r>,
    options: Rc<Options>,
    pub warnings: Warnings,
}

pub(crate) enum Way<'r> {
    Auto(Box<Auto<'r>>),
    Find(Box<Finder<'r>>),
    Lines(Box<Lines<'r>>),
    /// A table's header is read when its first row is asked for.
    UnopenedTable(Box<Source<'r>>),
    /// With the columns that hold the board.
    Table(Box<Table<'r>>, Range<usize>),
    /// The input as a whole cannot be read in the way that was asked for.
    Refused(Error),
}

impl<'r> Cutter<'r> {
    pub fn new(source: Source<'r>, options: Rc<Options>, warnings: Warnings) -> Self {
        let way = match options.framing {
            Framing::Auto => Way::of_whole_input(source, &options, &warnings),
            Framing::Lines => Way::Lines(Box::new(Lines::new(source))),
            Framing::Csv => Way::UnopenedTable(Box::new(source)),
        };
        Self { way, options, warnings }
    }

    /// Puts the next record in its place, or `None` after the last. It fails if reading does.
    pub fn advance(&mut self, place: &mut Option<Entry>) -> io::Result<()> {
        *place = None;
        match &mut self.way {
            Way::Auto(auto) => {
                *place = auto.next();
                auto.source.take_failure()?;
            }
            Way::Find(finder) => {
                *place = finder.next();
                finder.source.take_failure()?;
            }
            Way::Lines(lines) => {
                let line = lines.next();
                lines.source.take_failure()?;
                *place = line.map(|(number, line)| self.only_entry(number, line)).transpose()?;
            }
            Way::Table(table, columns) => {
                let row = table.next_row(columns);
                table.take_failure()?;
                let Some((line, result)) = row else { return Ok(()) };
                let board = result.and_then(|()| {
                    board_in_columns(table, columns.clone(), line, &self.options, &self.warnings)
                });
                *place = Some(Entry { tags: table.tags(), ..Entry::new(line, board) });
            }
            Way::UnopenedTable(_) => {
                self.open_table()?;
                self.advance(place)?;
            }
            Way::Refused(_) => {}
        }
        Ok(())
    }

    /// The error for an input that had no record.
    pub fn no_board(&self) -> Error {
        match &self.way {
            Way::Auto(auto) => auto.no_board(),
            Way::Find(_) => find::nothing_found(&self.options),
            Way::Refused(error) => error.clone(),
            _ => Error::no_board(),
        }
    }

    fn open_table(&mut self) -> io::Result<()> {
        let Way::UnopenedTable(source) =
            std::mem::replace(&mut self.way, Way::Refused(Error::no_board()))
        else {
            return Ok(());
        };
        let key = &self.options.board_key;
        let mut table = Table::open(*source, key, &self.options.fields);
        table.take_failure()?;
        self.way = match table.columns(key, "--board-key") {
            Ok(columns) => Way::Table(Box::new(table), columns),
            Err(error) => Way::Refused(error),
        };
        Ok(())
    }

    /// The one record that a line has to be.
    fn only_entry(&self, number: u64, line: Result<Source, Error>) -> io::Result<Entry> {
        let source = match line {
            Ok(source) => source,
            Err(error) => return Ok(Entry::new(number, Err(error))),
        };
        let way = Way::of_whole_input(source, &self.options, &self.warnings);
        let mut line =
            Cutter { way, options: Rc::clone(&self.options), warnings: self.warnings.clone() };
        let [mut first, mut second] = [None, None];
        line.advance(&mut first)?;
        line.advance(&mut second)?;
        Ok(match (first, second) {
            (None, _) => Entry::new(number, Err(line.no_board())),
            (Some(first), Some(_)) if first.board.is_ok() => {
                Entry::new(number, Err(several_boards("line")))
            }
            (Some(first), _) => first,
        })
    }
}

impl<'r> Way<'r> {
    fn of_whole_input(source: Source<'r>, options: &Rc<Options>, warnings: &Warnings) -> Self {
        if options.search != Search::Input {
            return Self::Auto(Box::new(Auto::new(source, Rc::clone(options), warnings.clone())));
        }
        match Finder::new(source, Rc::clone(options)) {
            Some(finder) => Self::Find(Box::new(finder)),
            None => Self::Refused(find::nothing_found(options)),
        }
    }
}

/// The board in one column of the current row, or in a run of them with a cell in each.
pub(crate) fn board_in_columns(
    table: &Table,
    columns: Range<usize>,
    line: u64,
    options: &Rc<Options>,
    warnings: &Warnings,
) -> Result<Board, Error> {
    let mut fields = table.fields(columns);
    let board = match &options.planes {
        _ if fields.len() == 1 => {
            board_in_string(fields.next().unwrap_or_default(), line, options, warnings)
        }
        Some(planes) => planes::flat_board(fields.collect(), planes, options),
        None => matrix::flat_board(fields, options),
    };
    board.map_err(|fault| fault.error.on_line(line))
}
