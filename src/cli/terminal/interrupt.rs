//! State that has to be put in order before an interrupt ends the process.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// An interrupt waits for whoever holds the lock, so what is done under it is done whole.
pub struct Guarded<T>(Arc<Mutex<T>>);

impl<T: Send + 'static> Guarded<T> {
    /// On an interrupt, `clean_up` runs and the signal then ends the process as it would have.
    pub fn new(state: T, clean_up: fn(&mut T)) -> io::Result<Self> {
        let guarded = Self(Arc::new(Mutex::new(state)));
        watch(Self(Arc::clone(&guarded.0)), clean_up)?;
        Ok(guarded)
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(unix)]
fn watch<T: Send + 'static>(guarded: Guarded<T>, clean_up: fn(&mut T)) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let hang_up = (!ignores_hang_ups()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // The lock is held to the end, so that nothing new begins.
            let mut state = guarded.lock();
            clean_up(&mut state);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Whether this runs under `nohup`, which a handler would undo. Asking the system takes unsafe
/// code, but a child inherits the setting and can be asked.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    child.is_ok_and(|child| child.status.success())
}

#[cfg(not(unix))]
fn watch<T>(_: Guarded<T>, _: fn(&mut T)) -> io::Result<()> {
    Ok(())
}
