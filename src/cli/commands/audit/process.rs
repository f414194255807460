//! One run of the program under audit, which may buffer, crash, flood, stall or stop reading.
//!
//! Each of its three pipes has a thread, so that none can block another. They report to a loop
//! that keeps the time, and no thread is ever waited for.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::process_group::Groups;
use crate::cli::escape::excerpt;

/// The most of one answer that is kept, and of the end of standard error.
const ANSWER_KEPT: u64 = 256;
const STDERR_KEPT: usize = 8 << 10;
/// How often to look at what no pipe announces.
const TICK: Duration = Duration::from_millis(1);
/// How long to wait for pipes to close after the program has ended: a child of its may hold them.
const GRACE: Duration = Duration::from_millis(250);

pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
    groups: Groups,
}

#[derive(Default)]
pub struct Transcript {
    /// In the order of the boards, as far as there are any.
    pub answers: Vec<Option<String>>,
    /// What went wrong, other than wrong or missing answers.
    pub problems: Vec<String>,
    pub timed_out: bool,
    pub stderr: String,
}

enum Event {
    /// It took input, or did not since the last look.
    Input {
        taken: bool,
    },
    Answer(String),
    Stderr(Vec<u8>),
    /// Standard output or standard error has ended.
    Closed,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Result<Self> {
        Ok(Self { command, timeout, groups: Groups::new()? })
    }

    /// Runs the program on `count` lines, which a thread of their own makes.
    pub fn ask<Lines: Iterator<Item = Vec<u8>>>(
        &self,
        lines: impl FnOnce() -> Lines + Send + 'static,
        count: usize,
        on_progress: impl FnMut(u64),
    ) -> Result<Transcript> {
        let (program, arguments) = self.command.split_first().context("no command to audit")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self
            .groups
            .start(&mut command)
            .with_context(|| format!("cannot start {}", program.display()))?;
        let transcript = self.converse(&mut child, lines, count, on_progress);
        self.groups.end(&mut child);
        child.wait()?;
        transcript
    }

    fn converse<Lines: Iterator<Item = Vec<u8>>>(
        &self,
        child: &mut Child,
        lines: impl FnOnce() -> Lines + Send + 'static,
        count: usize,
        mut on_progress: impl FnMut(u64),
    ) -> Result<Transcript> {
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.context("the command has no pipes")?;
        let (sender, events) = mpsc::sync_channel(1024);
        let [feeds, answers, complains] = [(); 3].map(|()| sender.clone());
        thread::Builder::new().spawn(move || feed(stdin, lines(), &feeds))?;
        thread::Builder::new().spawn(move || listen(stdout, &answers))?;
        thread::Builder::new().spawn(move || overhear(stderr, &complains))?;

        let (mut transcript, mut stderr) = (Transcript::default(), Vec::new());
        let (mut open_pipes, mut exit, mut last_sign) = (2, None::<ExitStatus>, Instant::now());
        while open_pipes > 0 || exit.is_none() {
            match events.recv_timeout(if open_pipes > 0 { 20 * TICK } else { TICK / 5 }) {
                Ok(Event::Answer(extra)) if transcript.answers.len() == count => {
                    transcript.problems.push(format!(
                        "extra answer: `{}` came after the last board's",
                        excerpt(&extra)
                    ));
                    break;
                }
                Ok(Event::Answer(answer)) => {
                    transcript.answers.push(Some(answer));
                    last_sign = Instant::now();
                }
                Ok(Event::Input { taken: true }) => last_sign = Instant::now(),
                Ok(Event::Stderr(mut bytes)) => {
                    stderr.append(&mut bytes);
                    stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
                }
                Ok(Event::Closed) => open_pipes -= 1,
                Ok(Event::Input { taken: false })
                | Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
            }
            on_progress(transcript.answers.len() as u64);
            if exit.is_none()
                && let status @ Some(_) = child.try_wait()?
            {
                (exit, last_sign) = (status, Instant::now());
            }
            let is_done =
                exit.is_some_and(|exit| transcript.answers.len() == count || !exit.success());
            if is_done && last_sign.elapsed() > GRACE {
                break;
            }
            if !is_done && last_sign.elapsed() > self.timeout {
                let seconds = self.timeout.as_secs_f64();
                transcript.problems.push(format!(
                    "time-out: it neither took input nor answered for {seconds} s (see --timeout)"
                ));
                transcript.timed_out = true;
                break;
            }
        }
        transcript.problems.extend(
            exit.filter(|exit| !exit.success())
                .map(|exit| format!("non-zero exit: it ended with {exit}")),
        );
        transcript.stderr = String::from_utf8_lossy(&stderr).into_owned();
        Ok(transcript)
    }
}

/// Writes the lines. Returns `None` when the program or the audit has stopped listening.
fn feed(
    mut stdin: ChildStdin,
    lines: impl Iterator<Item = Vec<u8>>,
    events: &SyncSender<Event>,
) -> Option<()> {
    const PAGE: usize = 4096;
    for line in lines {
        for piece in line.chunks(PAGE) {
            stdin.write_all(piece).ok()?;
            events.send(Event::Input { taken: true }).ok()?;
        }
    }
    // A pipe holds thousands of boards, and a slow program that works through them is not stalled.
    let mut unread = Groups::unread(&stdin);
    while unread > 0 {
        thread::sleep(TICK);
        let before = std::mem::replace(&mut unread, Groups::unread(&stdin));
        events.send(Event::Input { taken: unread < before }).ok()?;
    }
    Some(())
}

fn listen(stdout: impl Read, events: &SyncSender<Event>) -> Option<()> {
    let mut stdout = BufReader::new(stdout);
    let mut line = Vec::new();
    while stdout
        .by_ref()
        .take(ANSWER_KEPT)
        .read_until(b'\n', &mut line)
        .is_ok_and(|length| length > 0)
    {
        let answer = String::from_utf8_lossy(&line)
            .trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}')
            .to_owned();
        events.send(Event::Answer(answer)).ok()?;
        if !line.ends_with(b"\n") && stdout.skip_until(b'\n').is_err() {
            break;
        }
        line.clear();
    }
    events.send(Event::Closed).ok()
}

fn overhear(mut stderr: impl Read, events: &SyncSender<Event>) -> Option<()> {
    let mut buffer = [0; STDERR_KEPT];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        events.send(Event::Stderr(buffer[..length].to_vec())).ok()?;
    }
    events.send(Event::Closed).ok()
}
