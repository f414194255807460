//! One run of the program under audit, which may buffer, crash, flood, stall or stop reading.
//!
//! Each of its three pipes has a thread, so that none can block another. They report to a loop
//! that keeps the time, and no thread is ever waited for.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::process_group::{Groups, unread};
use crate::cli::escape::excerpt;

/// The most of one answer that is kept, and of the end of standard error.
const ANSWER_KEPT: u64 = 256;
const STDERR_KEPT: usize = 8 << 10;
/// How often to look at what no pipe announces.
const TICK: Duration = Duration::from_millis(20);
/// How many bytes of questions are made ahead of the program, and at most if it answers unasked.
const AHEAD: usize = 256 << 10;
const FARTHEST_AHEAD: usize = 64 << 20;
/// How long to wait for pipes to close after the program has ended: a child of its may hold them.
const GRACE: Duration = Duration::from_millis(250);

pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
    groups: Groups,
}

#[derive(Default)]
pub struct Transcript {
    /// In the order of the questions, as far as there are any.
    pub answers: Vec<String>,
    /// What went wrong, other than wrong or missing answers.
    pub problems: Vec<String>,
    pub has_crashed: bool,
    pub has_timed_out: bool,
    pub stderr: String,
}

enum Event {
    /// So many more bytes went into the pipe.
    Written(usize),
    Answer {
        text: String,
        has_line_end: bool,
    },
    Stderr(Vec<u8>),
    /// Standard output or standard error has ended.
    Closed,
}

/// The questions, made only a little ahead of the program's reading.
struct Questions<'q> {
    lines: &'q mut dyn Iterator<Item = Vec<u8>>,
    /// `None` after the last line, which closes the program's input.
    writer: Option<Sender<Vec<u8>>>,
    /// Our copy of the end that the program reads.
    pipe: PipeReader,
    count: usize,
    bytes_made: usize,
    bytes_written: usize,
    bytes_taken: usize,
}

impl Questions<'_> {
    /// Makes questions until there are more than `answers` and the program has enough to read.
    fn make(&mut self, answers: usize) {
        while let Some(writer) = &self.writer
            && let ahead = self.bytes_made - self.bytes_written
            && (ahead < AHEAD || (self.count <= answers && ahead < FARTHEST_AHEAD))
        {
            let Some(line) = self.lines.next() else { return self.writer = None };
            self.count += 1;
            self.bytes_made += line.len();
            // If the writer has gone, so has the program, and the question stays unanswered.
            let _ = writer.send(line);
        }
    }

    /// Whether the program has read anything since the last look. A pipe holds thousands of boards,
    /// and a slow program that works through them has not stalled.
    fn were_taken(&mut self) -> bool {
        let taken = self.bytes_written.saturating_sub(unread(&self.pipe));
        taken != std::mem::replace(&mut self.bytes_taken, taken)
    }
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Result<Self> {
        Ok(Self { command, timeout, groups: Groups::new()? })
    }

    /// Runs the program on these lines. It takes from them only as far as the program reads.
    pub fn ask(
        &self,
        lines: &mut dyn Iterator<Item = Vec<u8>>,
        on_progress: &mut dyn FnMut(usize),
    ) -> Result<Transcript> {
        let (program, arguments) = self.command.split_first().context("no command to audit")?;
        let (pipe, stdin) = io::pipe()?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(pipe.try_clone()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let started = self.groups.start(&mut command);
        let mut child = started.with_context(|| format!("cannot start {}", program.display()))?;

        let (writer, queue) = mpsc::channel();
        let mut questions = Questions {
            lines,
            writer: Some(writer),
            pipe,
            count: 0,
            bytes_made: 0,
            bytes_written: 0,
            bytes_taken: 0,
        };
        let transcript = start_threads(&mut child, stdin, queue)
            .and_then(|events| self.converse(&mut child, &mut questions, &events, on_progress));
        self.groups.end(&mut child);
        child.wait()?;
        transcript
    }

    fn converse(
        &self,
        child: &mut Child,
        questions: &mut Questions,
        events: &Receiver<Event>,
        on_progress: &mut dyn FnMut(usize),
    ) -> Result<Transcript> {
        let mut transcript = Transcript::default();
        let mut stderr = Vec::new();
        let mut is_last_answer_whole = true;
        let mut open_pipes = 2;
        let mut exit = None::<ExitStatus>;
        let mut last_sign = Instant::now();
        while open_pipes > 0 || exit.is_none() {
            // The time that the questions take to make is not the program's.
            let before = Instant::now();
            questions.make(transcript.answers.len());
            last_sign += before.elapsed();

            match events.recv_timeout(if open_pipes > 0 { TICK } else { TICK / 100 }) {
                Ok(Event::Answer { text, .. }) if transcript.answers.len() == questions.count => {
                    transcript.problems.push(format!(
                        "extra answer: `{}` came after every board had been answered",
                        excerpt(&text)
                    ));
                    break;
                }
                Ok(Event::Answer { text, has_line_end }) => {
                    transcript.answers.push(text);
                    is_last_answer_whole = has_line_end;
                    last_sign = Instant::now();
                }
                Ok(Event::Written(bytes)) => questions.bytes_written += bytes,
                Ok(Event::Stderr(mut bytes)) => {
                    stderr.append(&mut bytes);
                    stderr.drain(..stderr.len().saturating_sub(STDERR_KEPT));
                }
                Ok(Event::Closed) => open_pipes -= 1,
                Err(RecvTimeoutError::Disconnected) => thread::sleep(TICK / 100),
                Err(RecvTimeoutError::Timeout) => {}
            }
            on_progress(transcript.answers.len());
            let was_running = exit.is_none();
            exit = child.try_wait()?;
            if questions.were_taken() || (was_running && exit.is_some()) {
                last_sign = Instant::now();
            }
            let is_all_answered =
                questions.writer.is_none() && transcript.answers.len() == questions.count;
            let is_done = exit.is_some_and(|exit| is_all_answered || !exit.success());
            if last_sign.elapsed() > if is_done { GRACE } else { self.timeout } {
                transcript.has_timed_out = !is_done;
                break;
            }
        }

        if transcript.has_timed_out {
            let seconds = self.timeout.as_secs_f64();
            let problem = format!(
                "time-out: it neither took input nor answered for {seconds} s (see --timeout)"
            );
            transcript.problems.push(problem);
        }
        if let Some(exit) = exit.filter(|exit| !exit.success()) {
            transcript.problems.push(format!("non-zero exit: it ended with {exit}"));
            transcript.has_crashed = true;
            // Buffered output may have been cut off in the middle of a word.
            if !is_last_answer_whole {
                transcript.answers.pop();
            }
        }
        transcript.stderr = String::from_utf8_lossy(&stderr).into_owned();
        Ok(transcript)
    }
}

fn start_threads(
    child: &mut Child,
    stdin: impl Write + Send + 'static,
    queue: Receiver<Vec<u8>>,
) -> Result<Receiver<Event>> {
    let (stdout, stderr) =
        child.stdout.take().zip(child.stderr.take()).context("the command has no pipes")?;
    let (sender, events) = mpsc::sync_channel(1024);
    let [feeds, answers, complains] = [sender.clone(), sender.clone(), sender];
    thread::Builder::new().spawn(move || feed(stdin, &queue, &feeds))?;
    thread::Builder::new().spawn(move || listen(stdout, &answers))?;
    thread::Builder::new().spawn(move || overhear(stderr, &complains))?;
    Ok(events)
}

/// Writes the lines. Returns `None` when the audit has stopped listening.
fn feed(
    mut stdin: impl Write,
    queue: &Receiver<Vec<u8>>,
    events: &SyncSender<Event>,
) -> Option<()> {
    const PAGE: usize = 4096;
    for line in queue {
        for piece in line.chunks(PAGE) {
            stdin.write_all(piece).ok()?;
            events.send(Event::Written(piece.len())).ok()?;
        }
    }
    Some(())
}

fn listen(stdout: impl Read, events: &SyncSender<Event>) -> Option<()> {
    let mut stdout = BufReader::new(stdout);
    let mut line = Vec::new();
    while let Ok(length @ 1..) = stdout.by_ref().take(ANSWER_KEPT).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}').to_owned();
        let is_too_long = !line.ends_with(b"\n") && length as u64 == ANSWER_KEPT;
        events
            .send(Event::Answer { text, has_line_end: line.ends_with(b"\n") || is_too_long })
            .ok()?;
        if is_too_long && stdout.skip_until(b'\n').is_err() {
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
