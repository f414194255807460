//! Where every form becomes a board: `marks` says what one cell's text may mean, `resolve` what it
//! means among the others, and `matrix` and `planes` check the shape.

pub(crate) mod marks;
pub(crate) mod matrix;
pub(crate) mod planes;
mod resolve;
