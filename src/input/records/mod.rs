//! How an input is cut into records.
//!
//! `auto` is the usual way for boards. It and the reader of games take bracketed values from a
//! `stream`, and an object's parts from its `fields`.

pub(super) mod auto;
mod colours;
pub(super) mod fields;
pub(super) mod framed;
pub(super) mod prefix;
mod record;
pub(super) mod stream;

pub use self::record::Record;
pub(super) use self::record::{Entry, Tags};
