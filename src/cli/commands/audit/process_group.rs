//! Ending a program together with all that it started. Only Unix has process groups.

pub use self::platform::Groups;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, Command};
    use std::sync::{Arc, Mutex, PoisonError};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    /// Starts programs in groups of their own, one at a time.
    pub struct Groups(Arc<Mutex<Option<Pid>>>);

    impl Groups {
        /// A group of its own is out of the terminal's reach, so an interrupt has to be passed on.
        pub fn new() -> io::Result<Self> {
            let running = Arc::new(Mutex::new(None));
            let (shared, mut signals) = (
                Arc::clone(&running),
                signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?,
            );
            std::thread::Builder::new().spawn(move || {
                for signal in signals.forever() {
                    // The lock is held to the end, so that no new program starts.
                    let mut running = shared.lock().unwrap_or_else(PoisonError::into_inner);
                    kill(running.take());
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            })?;
            Ok(Self(running))
        }

        pub fn start(&self, command: &mut Command) -> io::Result<Child> {
            let mut running = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let child = command.process_group(0).spawn()?;
            *running = Some(Pid::from_child(&child));
            Ok(child)
        }

        pub fn end(&self, child: &mut Child) {
            kill(self.0.lock().unwrap_or_else(PoisonError::into_inner).take());
            // It may have left its group.
            let _ = child.kill();
        }

        /// How many of the bytes written to a program it has yet to read, where the system tells.
        pub fn unread(input: &ChildStdin) -> u64 {
            rustix::io::ioctl_fionread(input).unwrap_or(0)
        }
    }

    fn kill(group: Option<Pid>) {
        if let Some(group) = group {
            // It fails only if the group has ended by itself.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use std::io;
    use std::process::{Child, ChildStdin, Command};

    pub struct Groups;

    impl Groups {
        pub fn new() -> io::Result<Self> {
            Ok(Self)
        }

        pub fn start(&self, command: &mut Command) -> io::Result<Child> {
            command.spawn()
        }

        pub fn end(&self, child: &mut Child) {
            let _ = child.kill();
        }

        pub fn unread(_: &ChildStdin) -> u64 {
            0
        }
    }
}
