//! What the user sees and sends: output, messages, progress and signals.

mod console;
mod escape;
mod interrupt;
mod progress;

pub use self::console::{Status, Stdout, complain, stdout_has_colour, try_to_complain};
pub use self::escape::{excerpt, explain, in_one_line, indented, or_dash, printable, warning};
pub use self::interrupt::Guarded;
pub use self::progress::Progress;
