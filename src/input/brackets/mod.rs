//! Values in brackets: JSON, and lists as other languages print or write them.
//!
//! This is syntax alone, and knows no board and no option. The `parser` makes one pass over a
//! value and leaves a `tree`, from which boards, moves and fields are all read.

pub(super) mod json;
mod parser;
mod scanner;
mod tree;

pub(super) use self::parser::{Delimiter, Parser, parse};
pub(super) use self::scanner::{Scanner, SyntaxError};
pub(super) use self::tree::{Form, Tree, Value};
