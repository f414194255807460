//! Bytes become text that knows its place. Whatever a reader keeps, it keeps as a `passage`.

mod decode;
mod escapes;
mod fault;
mod passage;
mod quotes;
mod window;

pub(crate) use self::fault::{Fault, quote, shell_word};
pub(crate) use self::passage::{Passage, newlines, range_of};
pub(crate) use self::quotes::{inside_quotes, unquoted};
pub(crate) use self::window::{Failure, Source, too_much_text};
