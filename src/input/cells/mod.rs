//! Where every form becomes a board: `marks` says what one cell's text may mean, `resolve` what it
//! means among the others, and `matrix` and `planes` check the shape.

mod marks;
pub(crate) mod matrix;
mod naming;
pub(crate) mod planes;
mod resolve;

pub use self::marks::Marks;
pub(crate) use self::marks::{
    Sign, Spelling, Texts, bare, integer, is_invisible, is_nothing, is_number,
};
