//! Values in brackets: JSON, and lists as other languages print or write them.

pub(super) mod lead;
pub(super) mod matrix;
pub(super) mod parser;
mod scanner;
pub(super) mod value;
pub(super) mod values;
