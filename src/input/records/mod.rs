//! How an input is cut into records.
//!
//! There are four ways, behind one `cutter`: `auto` goes by what the input shows, `lines` takes each
//! line, `table` each row of a CSV file, and `find` searches among other text. Bracketed values come
//! from a `stream`, and an object's parts from its `fields`. The reader of games uses these too.

pub(super) mod auto;
mod colours;
pub(super) mod cutter;
pub(super) mod fields;
mod find;
pub(super) mod framed;
pub(super) mod lines;
pub(super) mod prefix;
mod record;
pub(super) mod stream;
pub(super) mod table;

pub use self::record::Record;
pub(super) use self::record::{Entry, Tags};
