//! Ending a program together with all that it started. Only Unix has process groups.

use std::io::{self, PipeReader};
use std::process::{Child, Command};

use crate::cli::terminal::Guarded;

/// Starts programs in groups of their own, one at a time. It holds the number of the running one.
pub struct Groups(Guarded<Option<u32>>);

impl Groups {
    /// A group of its own is out of the terminal's reach, so an interrupt has to be passed on.
    pub fn new() -> io::Result<Self> {
        Guarded::new(None, kill).map(Self)
    }

    /// The command is dropped, and with it our copies of the ends that the program writes to.
    pub fn start(&self, mut command: Command) -> io::Result<Child> {
        let mut running = self.0.lock();
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn()?;
        *running = Some(child.id());
        Ok(child)
    }

    pub fn end(&self, child: &mut Child) {
        kill(&mut self.0.lock());
        // It may have left its group.
        let _ = child.kill();
    }
}

#[cfg(unix)]
fn kill(running: &mut Option<u32>) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = running.take().and_then(|id| Pid::from_raw(id as i32)) {
        // It fails only if the group has ended by itself.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill(_: &mut Option<u32>) {}

/// Whether the system has stopped the program for touching the terminal from a group of its own.
#[cfg(unix)]
pub fn wants_the_terminal(child: &Child) -> bool {
    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions as How, waitid};
    let status =
        waitid(WaitId::Pid(Pid::from_child(child)), How::STOPPED | How::NOHANG | How::NOWAIT);
    let signal = status.ok().flatten().and_then(|status| status.stopping_signal());
    [Signal::TTIN, Signal::TTOU].iter().any(|cause| signal == Some(cause.as_raw()))
}

#[cfg(not(unix))]
pub fn wants_the_terminal(_: &Child) -> bool {
    false
}

/// How many bytes wait in a pipe. It takes the reading end, as macOS tells nothing of the other.
#[cfg(unix)]
pub fn unread(pipe: &PipeReader) -> usize {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0) as usize
}

#[cfg(not(unix))]
pub fn unread(_: &PipeReader) -> usize {
    0
}
