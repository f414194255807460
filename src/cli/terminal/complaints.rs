//! Standard error for a run whose caller may never read it.

use std::io;

use super::console::try_to_complain;

/// The smallest pipe that Linux makes holds 4,096 bytes. Some are kept for the last line.
const SURE_TO_FIT: usize = 3_800;

const LAST_LINE: &str = "no more messages are shown, as they could fill a pipe that nobody reads; \
    to see them all, send standard error to a file";

pub enum Complaints {
    Unlimited,
    /// So many more bytes may be written.
    Limited(usize),
    Ended,
}

impl Complaints {
    /// No more than can be written without waiting, if standard error is a pipe or a socket of its own.
    pub fn that_never_block() -> Self {
        if can_fill_up() { Self::Limited(SURE_TO_FIT) } else { Self::Unlimited }
    }

    pub fn write(&mut self, message: &str) -> io::Result<()> {
        let length = "boardstate: \n".len() + message.len();
        match self {
            Self::Unlimited => try_to_complain(message),
            Self::Limited(room) if length <= *room => {
                *room -= length;
                try_to_complain(message)
            }
            Self::Limited(_) => {
                *self = Self::Ended;
                try_to_complain(LAST_LINE)
            }
            Self::Ended => Ok(()),
        }
    }
}

#[cfg(unix)]
fn can_fill_up() -> bool {
    use rustix::fs::{FileType, fstat};

    let Ok(errors) = fstat(io::stderr()) else { return false };
    // Whoever reads the answers then reads the errors too.
    let is_output = fstat(io::stdout())
        .is_ok_and(|output| output.st_dev == errors.st_dev && output.st_ino == errors.st_ino);
    let kind = FileType::from_raw_mode(errors.st_mode);
    matches!(kind, FileType::Fifo | FileType::Socket) && !is_output
}

#[cfg(not(unix))]
fn can_fill_up() -> bool {
    !io::IsTerminal::is_terminal(&io::stderr())
}
