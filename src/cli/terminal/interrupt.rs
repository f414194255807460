//! State that has to be put in order before an interrupt ends the process.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type CleanUp = Box<dyn Fn() + Send>;

/// One thread runs them all, so that none is cut short by the end of the process.
static CLEAN_UPS: Mutex<Vec<CleanUp>> = Mutex::new(Vec::new());

/// An interrupt waits for whoever holds the lock, so what is done under it is done whole.
pub struct Guarded<T>(Arc<Mutex<T>>);

impl<T: Send + 'static> Guarded<T> {
    /// On an interrupt, `clean_up` runs and the signal then ends the process as it would have.
    pub fn new(state: T, clean_up: fn(&mut T)) -> io::Result<Self> {
        let mut clean_ups = lock(&CLEAN_UPS);
        if clean_ups.is_empty() {
            watch()?;
        }
        let state = Arc::new(Mutex::new(state));
        let guarded = Self(Arc::clone(&state));
        clean_ups.push(Box::new(move || {
            let mut state = lock(&state);
            clean_up(&mut state);
            // The lock is held to the end, so that nothing new begins.
            std::mem::forget(state);
        }));
        Ok(guarded)
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        lock(&self.0)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let all = [(SIGHUP, "HUP"), (SIGINT, "INT"), (SIGQUIT, "QUIT"), (SIGTERM, "TERM")];
    let ignored = ignored_signals();
    let heeded = all.into_iter().filter(|(_, name)| !ignored.contains(name));
    let mut signals = signal_hook::iterator::Signals::new(heeded.map(|(signal, _)| signal))?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            for clean_up in lock(&CLEAN_UPS).iter() {
                clean_up();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// The names of the signals that this was started to ignore, as by `nohup` or a script's `&`. A
/// handler would undo that. Asking the system takes unsafe code, but a shell inherits the setting,
/// and cannot trap such a signal.
#[cfg(unix)]
fn ignored_signals() -> String {
    let script = "for s in HUP INT QUIT TERM; do trap s= $s; kill -$s $$; echo $s; done";
    let child = std::process::Command::new("/bin/sh").args(["-c", script]).output();
    child.map(|child| String::from_utf8_lossy(&child.stdout).into_owned()).unwrap_or_default()
}

#[cfg(not(unix))]
fn watch() -> io::Result<()> {
    Ok(())
}
