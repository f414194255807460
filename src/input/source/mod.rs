//! Bytes become text that knows its place. Whatever a reader keeps, it keeps as a `passage`.

mod decode;
mod escapes;
pub(crate) mod fault;
mod passage;
pub(crate) mod quotes;
pub(crate) mod warning;
mod window;

pub(crate) use self::passage::{Passage, newlines, range_of};
pub(crate) use self::window::{Failure, Source, too_much_text};
