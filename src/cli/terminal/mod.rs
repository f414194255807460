//! What the user sees and sends: output, messages, progress and signals.

mod complaints;
mod console;
mod escape;
mod interrupt;
mod progress;

pub use self::complaints::Complaints;
pub use self::console::{Status, Stdout, complain, stdout_has_colour};
pub use self::escape::{excerpt, explain, in_one_line, indented, or_dash, printable, warning};
pub use self::interrupt::Guarded;
pub use self::progress::Progress;
