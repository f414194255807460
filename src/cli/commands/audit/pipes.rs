//! The three pipes of the program under audit. Each has a thread, so that none can block another,
//! and no thread is ever waited for.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use super::process_group::unread;

/// The most of one answer that is kept, and of the end of standard error.
const ANSWER_KEPT: u64 = 256;
pub const STDERR_KEPT: usize = 8 << 10;
/// How many bytes of questions are made ahead of the program, and at most if it answers unasked.
const AHEAD: usize = 256 << 10;
const FARTHEST_AHEAD: usize = 64 << 20;

pub enum Event {
    /// So many more bytes went into the pipe.
    Written(usize),
    /// An answer, and whether it is whole.
    Answer(String, bool),
    Stderr(Vec<u8>),
    /// Standard output or standard error has ended.
    Closed,
}

pub struct Pipes {
    pub events: Receiver<Event>,
    /// `None` after the last question, which closes the program's input.
    writer: Option<Sender<String>>,
    /// Our copy of the end that the program reads.
    input: PipeReader,
    pub asked: usize,
    bytes_made: usize,
    pub bytes_written: usize,
    bytes_taken: usize,
}

impl Pipes {
    /// Connects a command that is yet to be started.
    pub fn connect(command: &mut std::process::Command) -> io::Result<Self> {
        let (input, stdin) = io::pipe()?;
        let (stdout, output) = io::pipe()?;
        let (stderr, errors) = io::pipe()?;
        command.stdin(input.try_clone()?).stdout(output).stderr(errors);

        let (writer, queue) = mpsc::channel();
        let (sender, events) = mpsc::sync_channel(1024);
        let of_stdin = sender.clone();
        let of_stdout = sender.clone();
        thread::Builder::new().spawn(move || write_questions(stdin, &queue, &of_stdin))?;
        thread::Builder::new().spawn(move || read_answers(stdout, &of_stdout))?;
        thread::Builder::new().spawn(move || read_errors(stderr, &sender))?;
        Ok(Self {
            events,
            writer: Some(writer),
            input,
            asked: 0,
            bytes_made: 0,
            bytes_written: 0,
            bytes_taken: 0,
        })
    }

    /// Asks until there are more questions than `answers`, and the program has enough to read.
    pub fn ask(&mut self, questions: &mut dyn Iterator<Item = String>, answers: usize) {
        while let Some(writer) = &self.writer
            && let ahead = self.bytes_made - self.bytes_written
            && (ahead < AHEAD || (self.asked <= answers && ahead < FARTHEST_AHEAD))
        {
            let Some(line) = questions.next() else { return self.writer = None };
            self.asked += 1;
            self.bytes_made += line.len();
            // If the writer has gone, so has the program, and the question stays unanswered.
            let _ = writer.send(line);
        }
    }

    pub fn has_asked_all(&self) -> bool {
        self.writer.is_none()
    }

    /// Whether the program has read anything since the last look. A pipe holds thousands of boards,
    /// and a slow program that works through them has not stalled.
    pub fn was_read(&mut self) -> bool {
        let taken = self.bytes_written.saturating_sub(unread(&self.input));
        taken != std::mem::replace(&mut self.bytes_taken, taken)
    }
}

/// Writes the lines. Like the other two, it returns `None` when the audit has stopped listening.
fn write_questions(
    mut stdin: impl Write,
    queue: &Receiver<String>,
    events: &SyncSender<Event>,
) -> Option<()> {
    const PAGE: usize = 4096;
    for line in queue {
        for piece in line.as_bytes().chunks(PAGE) {
            stdin.write_all(piece).ok()?;
            events.send(Event::Written(piece.len())).ok()?;
        }
    }
    Some(())
}

fn read_answers(stdout: impl Read, events: &SyncSender<Event>) -> Option<()> {
    let mut stdout = BufReader::new(stdout);
    let mut line = Vec::new();
    while let Ok(length @ 1..) = stdout.by_ref().take(ANSWER_KEPT).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}').to_owned();
        let is_too_long = !line.ends_with(b"\n") && length as u64 == ANSWER_KEPT;
        events.send(Event::Answer(text, line.ends_with(b"\n") || is_too_long)).ok()?;
        if is_too_long && stdout.skip_until(b'\n').is_err() {
            break;
        }
        line.clear();
    }
    events.send(Event::Closed).ok()
}

fn read_errors(mut stderr: impl Read, events: &SyncSender<Event>) -> Option<()> {
    let mut buffer = [0; STDERR_KEPT];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        events.send(Event::Stderr(buffer[..length].to_vec())).ok()?;
    }
    events.send(Event::Closed).ok()
}
