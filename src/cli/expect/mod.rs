//! What a result can be held to, and the words in which programs and logs say it.

mod claim;
mod expectation;
mod vocabulary;

pub use self::claim::Claim;
pub use self::expectation::{Expectation, found, outcome};
pub use self::vocabulary::Vocabulary;
