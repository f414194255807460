//! A CSV table with a header. Each row is one record, and keys name its columns.

use std::ops::Range;

use super::row::{CsvRow, Splitter};
use crate::error::counted;
use crate::input::Options;
use crate::input::options::Key;
use crate::input::source::{Source, quote};
use crate::input::text::classify::is_fence;
use crate::input::text::string_board;
use crate::{Error, ErrorKind};

/// How many lines are searched for the header.
const HEADER_LINES: usize = 20;

pub(crate) struct Table {
    splitter: Splitter,
    pub header: CsvRow,
    /// The columns of each key that a reader may ask for, those of the board or the moves first.
    /// A name that stands twice in the header is here twice.
    columns: Vec<(String, Range<usize>)>,
    /// The row that was read last.
    pub row: CsvRow,
}

impl Table {
    /// Reads as far as the header, which has to name each of `keys`.
    pub fn open(
        source: &mut Source,
        keys: &[Key],
        optional: &[&str],
        options: &Options,
    ) -> Result<Self, Error> {
        let no_header = || ErrorKind::Syntax.because("no header, and so no board in the input");
        let (splitter, header) = find_header(source, keys[0].path).ok_or_else(no_header)?;
        let mut columns = Vec::new();
        let id =
            options.is_id_key_given.then_some(Key { path: &options.id_key, option: "--id-key" });
        let player = options.asked_player_key().map(|path| Key { path, option: "--player-key" });
        for &Key { path: key, option } in keys.iter().chain(&id).chain(&player) {
            let run =
                run_named(&header, key, option).map_err(|error| error.on_line(header.line))?;
            columns.push((key.to_owned(), run));
        }
        let fields = options.fields.iter().map(String::as_str);
        for key in fields.chain([options.id_key.as_str(), "board"]).chain(optional.iter().copied())
        {
            let named = columns_named(&header, key);
            columns.extend(named.map(|column| (key.to_owned(), column..column + 1)));
        }
        Ok(Self { splitter, header, columns, row: CsvRow::default() })
    }

    /// Reads the next row; false at the end. A code fence is skipped, and so are blanks that are no board.
    pub fn advance(&mut self, source: &mut Source, options: &Options) -> bool {
        let width = self.header.len();
        // Nothing shows where a row that broke the limit ends, so it is the last.
        while !self.row.is_too_long()
            && let Some(row) = self.splitter.first_row(source, std::mem::take(&mut self.row))
        {
            self.row = row;
            if !self.row.is_too_long() {
                self.row.consume(source);
            }
            let found = self.row.len();
            let is_all_cells = self.columns[0].1.len() == width && found == width && width > 1;
            // A writer quotes a lone empty field so that its row is not taken for a blank line.
            let is_quoted_blank = found == 1 && self.row.written.starts_with('"');
            let is_blank = self.row.error.is_none() && self.row.is_blank() && !is_quoted_blank;
            let ends_fence = found == 1 && is_fence(&self.row.written);
            if ends_fence || (is_blank && !is_all_cells && !self.has_board_in_one_field(options)) {
                continue;
            }
            // A row with a field too many or too few may have its others in the wrong columns.
            if found != width {
                self.row.error.get_or_insert(wrong_width(found, width));
            }
            return true;
        }
        false
    }

    fn has_board_in_one_field(&self, options: &Options) -> bool {
        let Ok(Some(fields)) = self.fields(&options.board_key) else { return false };
        matches!(fields[..], [field] if string_board(field, options).is_ok())
    }

    /// The name and the current field of each column that none of these keys stands for.
    pub fn fields_but(&self, keys: &[&str]) -> impl Iterator<Item = (&str, &str)> {
        let named = self.columns.iter().filter(|(name, _)| keys.contains(&name.as_str()));
        let runs: Vec<_> = named.map(|(_, run)| run).collect();
        let names = self.header.fields(0..self.header.len()).map(str::trim);
        let all = names.zip(self.row.fields(0..self.row.len())).enumerate();
        all.filter(move |(column, _)| !runs.iter().any(|run| run.contains(column)))
            .map(|(_, field)| field)
    }

    /// The current row's fields under a key.
    pub fn fields(&self, key: &str) -> Result<Option<Vec<&str>>, Error> {
        let runs =
            self.columns.iter().filter(|(name, run)| name == key && run.end <= self.row.len());
        let mut all = runs.map(|(_, run)| self.row.fields(run.clone()));
        let Some(first) = all.next() else { return Ok(None) };
        let first: Vec<_> = first.collect();
        if all.all(|other| other.eq(first.iter().copied())) {
            return Ok(Some(first));
        }
        let why = format!("the table has two columns named {}, with different values", quote(key));
        Err(ErrorKind::Syntax.because(why).with_hint("remove or rename one"))
    }
}

fn wrong_width(found: usize, width: usize) -> Error {
    let why = format!("the row has {}, but the header has {width}", counted(found, "field"));
    let error = ErrorKind::Shape.because(why);
    if found == width + 1 {
        return error.with_hint(
            "give the header a name for each column; R leaves out that of its row names",
        );
    }
    error
}

/// The first row that names the key's columns, and how it is split. If none does, the very first.
fn find_header(source: &mut Source, key: &str) -> Option<(Splitter, CsvRow)> {
    let has_column = |row: &CsvRow, name| columns_named(row, name).next().is_some();
    let names_key = |row: &CsvRow| ends(row, key).into_iter().all(|name| has_column(row, name));
    let mut others = Vec::new();
    while others.len() < HEADER_LINES {
        let read =
            |mut one: Splitter| one.first_row(source, CsvRow::default()).map(|row| (one, row));
        let rows = b";\t,".map(Splitter::new).into_iter().filter_map(read);
        let rows = rows.filter(|(_, row)| row.error.is_none());
        let best = rows.max_by_key(|(_, row)| (names_key(row), row.len()));
        let Some((splitter, row)) = best else { break };
        if names_key(&row) {
            row.consume(source);
            return Some((splitter, row));
        }
        if !row.is_blank() {
            others.push((splitter, row));
        }
        source.skip_line();
    }
    others.into_iter().next()
}

/// The names of the first and the last column that a key stands for.
fn ends<'k>(header: &CsvRow, key: &'k str) -> [&'k str; 2] {
    match key.split_once("..") {
        Some((first, last)) if columns_named(header, key).next().is_none() => [first, last],
        _ => [key, key],
    }
}

fn run_named(header: &CsvRow, key: &str, option: &str) -> Result<Range<usize>, Error> {
    let [first, last] = ends(header, key);
    let start = only_column(header, first, option)?;
    let end = only_column(header, last, option)?;
    if end < start {
        let why = format!("the column {} comes before {}", quote(last), quote(first));
        return Err(ErrorKind::Syntax.because(why));
    }
    Ok(start..end + 1)
}

/// A column in the same letter case wins over others. numpy begins its header with `# `.
fn columns_named(header: &CsvRow, name: &str) -> impl Iterator<Item = usize> {
    let names = || header.fields(0..header.len()).map(str::trim);
    let is_exact = names().any(|column| column == name);
    let is_alike = move |column: &str| {
        !is_exact && column.trim_start_matches("# ").to_lowercase() == name.to_lowercase()
    };
    (0..).zip(names()).filter(move |(_, one)| *one == name || is_alike(one)).map(|(index, _)| index)
}

fn only_column(header: &CsvRow, name: &str, option: &str) -> Result<usize, Error> {
    const SHOWN: usize = 12;
    let mut found = columns_named(header, name);
    let name = quote(name);
    if let Some(index) = found.next() {
        let twice = ErrorKind::Syntax.because(format!("the table has two columns named {name}"));
        return found.next().map_or(Ok(index), |_| Err(twice));
    }
    let mut all = header.fields(0..header.len());
    let mut names: Vec<_> = all.by_ref().take(SHOWN).map(quote).collect();
    names.extend(all.last().map(|last| format!("… {}", quote(last))));
    let why = format!("the table has no column {name}; its header names {}", names.join(", "));
    let hint = format!("name a column with {option} NAME, or a run of them with FIRST..LAST");
    Err(ErrorKind::Syntax.because(why).with_hint(hint))
}
