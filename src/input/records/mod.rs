//! Records, of boards and of games alike.
//!
//! The `framer` cuts an input as the options say: not at all, by lines, or as a `table`. Free text
//! is a `stream` of bracketed values and lines. An object and a table's row are both `keyed`.

mod colours;
mod entry;
mod framer;
mod game_id;
mod keyed;
mod other_key;
mod parsed;
mod prefix;
mod record;
mod row;
mod stream;
mod table;
pub(crate) mod unread;
pub(crate) mod value;
mod who;

pub(crate) use self::entry::{Entry, Item, Refused};
pub(crate) use self::framer::{Frame, Framer};
pub(crate) use self::game_id::{GameId, GameIds};
pub(crate) use self::keyed::{
    Field, Keyed, find, key_beside, key_is, refuse_broken_id, values_along,
};
pub(crate) use self::parsed::{Parsed, Trailing};
pub(crate) use self::record::Tags;
pub use self::record::{Ignored, Record};
pub(crate) use self::stream::{Piece, Progress, Stream};
pub(crate) use self::who::Who;
pub(crate) use crate::input::options::Key;
