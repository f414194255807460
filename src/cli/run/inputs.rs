//! The inputs that a command line names, and how each is opened.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use clap::ArgMatches;

use crate::cli::args::StreamArgs;
use crate::cli::terminal::{Stdout, excerpt};

pub enum Input<'a> {
    Stdin,
    File(&'a Path),
    /// The text of a `--board`, and its number among them.
    Text(&'a OsString, usize),
}

/// Files and `--board` texts, in the order of the command line.
pub fn list<'a>(args: &'a StreamArgs, matches: &ArgMatches) -> Vec<Input<'a>> {
    let places = |id| matches.indices_of(id).into_iter().flatten();
    let files = args.files.iter().map(|path| Input::of_path(path));
    let texts = args.board.iter().zip(1..).map(|(text, number)| Input::Text(text, number));
    let mut inputs: Vec<_> = places("files").zip(files).chain(places("board").zip(texts)).collect();
    inputs.sort_by_key(|(place, _)| *place);
    let inputs: Vec<_> = inputs.into_iter().map(|(_, input)| input).collect();
    if inputs.is_empty() { vec![Input::Stdin] } else { inputs }
}

impl<'a> Input<'a> {
    pub fn of_path(path: &'a Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path) }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "-".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Text(_, number) => format!("<board {number}>"),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match *self {
            Self::Stdin => {
                widen_pipe();
                Box::new(io::stdin().lock())
            }
            Self::File(path) => Box::new(File::open(path)?),
            Self::Text(text, _) => Box::new(text.as_encoded_bytes()),
        })
    }
}

/// Flushes the output before each read, which could block while someone waits for an answer.
pub struct Flushing<'a, R> {
    pub input: R,
    pub stdout: &'a Stdout,
}

impl<R: Read> Read for Flushing<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stdout.flush();
        if self.stdout.has_failed() {
            return Err(io::Error::other("there is nowhere to write the answers"));
        }
        self.input.read(buffer)
    }
}

/// If standard input is a pipe, lets its writer run further ahead, so that neither side waits as
/// often.
fn widen_pipe() {
    #[cfg(target_os = "linux")]
    {
        const WIDE: usize = 256 << 10;
        if rustix::pipe::fcntl_getpipe_size(io::stdin()).is_ok_and(|size| size < WIDE) {
            let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), WIDE);
        }
    }
}

/// Why an input cannot be read, and what its name may have been meant as.
pub fn unreadable(name: &str, error: &io::Error) -> String {
    let message = format!("{}: cannot read: {error}", excerpt(name));
    let is_missing = error.kind() == io::ErrorKind::NotFound && name.len() > 2;
    let hint = if error.kind() == io::ErrorKind::IsADirectory {
        "name the files in it; or to test a folder of fixtures, run boardstate check"
    } else if is_missing && name.chars().all(|c| "XOxo0123456789.,_-/[] ".contains(c)) {
        "to give a board on the command line, put -b before it"
    } else if is_missing && name.chars().all(char::is_alphabetic) {
        "if you meant a command, boardstate -h lists them"
    } else {
        return message;
    };
    format!("{message}\n  hint: {hint}")
}
