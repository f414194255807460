//! Standard error for a run whose caller may never read it.

use std::io;

use super::console::try_to_complain;

/// The smallest pipe that Linux makes holds 4,096 bytes. Some are kept for the last line.
const SURE_TO_FIT: usize = 3_800;

const LAST_LINE: &str = "no more messages are shown, as they could fill a pipe that nobody reads; \
    send them to a file, or pass --json";

pub enum Complaints {
    Unlimited,
    /// So many more bytes may be written.
    Limited(usize),
    Ended,
}

impl Complaints {
    /// No more than can be written without waiting, if standard error is a pipe or a socket.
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

    let kind = fstat(io::stderr()).map(|status| FileType::from_raw_mode(status.st_mode));
    matches!(kind, Ok(FileType::Fifo | FileType::Socket))
}

#[cfg(not(unix))]
fn can_fill_up() -> bool {
    !io::IsTerminal::is_terminal(&io::stderr())
}
