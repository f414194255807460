//! One board or game of the input, with what the input says about it.

use crate::{Board, Error};

/// One board or game of the input, good or bad. It borrows from its reader until the next one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<'a, T> {
    /// The line on which it begins, from 1.
    pub line: u64,
    /// The object's `id`, as JSON on one line with its digits unchanged.
    pub id: Option<&'a str>,
    /// The object's `expect`, as JSON.
    pub expect: Option<&'a str>,
    /// The object's `state`, as JSON.
    pub state: Option<&'a str>,
    /// What was read, or what is wrong with it. Reading goes on after an error.
    pub content: Result<&'a T, Error>,
    fields: &'a [Option<String>],
}

impl<'a, T> Record<'a, T> {
    /// As JSON, a field that [`Options::with_field`](crate::input::Options::with_field) asked for.
    /// They are numbered from 0, in the order in which they were asked for.
    pub fn field(&self, index: usize) -> Option<&'a str> {
        self.fields.get(index)?.as_deref()
    }
}

/// A record of a board, as its reader keeps it.
#[derive(Debug)]
pub(crate) struct Entry {
    pub line: u64,
    pub tags: Tags,
    pub board: Result<Board, Error>,
}

impl Entry {
    /// One with no tags. An error that has no line of its own gets this one.
    pub fn new(line: u64, board: Result<Board, Error>) -> Self {
        let board = board.map_err(|error| error.on_line_if_none(line));
        Self { line, tags: Tags::default(), board }
    }

    pub fn record(&self) -> Record<'_, Board> {
        self.tags.record(self.line, self.board.as_ref().map_err(Error::clone))
    }
}

/// What an object says about its board or game, each part as JSON. Most records have none of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags(Option<Box<TagValues>>);

#[derive(Clone, Debug, Default)]
pub(crate) struct TagValues {
    pub usual: [Option<String>; Tags::KEYS.len()],
    /// The fields that the options ask for.
    pub asked: Vec<Option<String>>,
}

impl Tags {
    pub const ID: usize = 0;
    pub const KEYS: [&str; 3] = ["id", "expect", "state"];

    pub fn values(&mut self) -> &mut TagValues {
        self.0.get_or_insert_default()
    }

    /// Sets one tag, in the room that it has.
    pub fn set(&mut self, index: usize, json: &str) {
        json.clone_into(self.values().usual[index].get_or_insert_default());
    }

    pub fn record<'a, T>(&'a self, line: u64, content: Result<&'a T, Error>) -> Record<'a, T> {
        let Some(values) = &self.0 else {
            return Record { line, id: None, expect: None, state: None, content, fields: &[] };
        };
        let [id, expect, state] = values.usual.each_ref().map(Option::as_deref);
        Record { line, id, expect, state, content, fields: &values.asked }
    }
}
