//! One input of moves: how it is cut up, and which source reads it.

use std::rc::Rc;

use super::files::{psq, sgf};
use super::free_text::FreeText;
use super::records::Records;
use super::script::{Listener, MOVER_KEYS, Setup, Told};
use crate::input::records::{Frame, Framer, Key, Keyed, Tags};
use crate::input::source::Source;
use crate::input::{PSQ_SIGNATURE, ReadError};
use crate::{Error, ErrorKind};

const OPTIONAL_KEYS: [&str; 3] = [MOVER_KEYS[0], MOVER_KEYS[1], "next"];

pub(super) struct Input<'r> {
    setup: Rc<Setup>,
    /// Why the options make no game. A game file may still bring a board that they fit.
    objection: Option<Error>,
    framer: Framer<'r>,
    /// That of the whole input, unless it is cut into lines or rows.
    format: Option<Format<'r>>,
    rows: Records,
    has_begun: bool,
}

/// The formats, which are known by their first characters.
enum Format<'r> {
    Text(Box<FreeText<'r>>),
    Psq(Source<'r>),
    Sgf(Source<'r>),
}

impl<'r> Input<'r> {
    pub fn new(source: Source<'r>, setup: &Rc<Setup>, objection: Option<Error>) -> Self {
        Self {
            setup: Rc::clone(setup),
            objection,
            framer: Framer::new(source),
            format: None,
            rows: Records::default(),
            has_begun: false,
        }
    }

    pub fn free_text(&mut self) -> Option<&mut FreeText<'r>> {
        match &mut self.format {
            Some(Format::Text(text)) => Some(text),
            _ => None,
        }
    }

    pub fn tell_next(&mut self, listener: &mut dyn Listener) -> Result<Told, ReadError> {
        let told = self.tell_next_frame(listener);
        self.framer.take_failure()?;
        match told? {
            None if !self.has_begun => Err(ReadError::Empty(no_game("input"))),
            told => {
                self.has_begun = true;
                Ok(told)
            }
        }
    }

    fn tell_next_frame(&mut self, listener: &mut dyn Listener) -> Result<Told, ReadError> {
        let setup = &self.setup;
        if let Some(format) = &mut self.format {
            return Ok(format.tell_next(setup, listener));
        }
        let options = &setup.options;
        let mut keys = vec![Key::of_moves(&options.moves_key)];
        keys.extend(options.start_key.as_deref().map(Key::of_start));
        let Some(frame) = self.framer.next(&keys, &OPTIONAL_KEYS, options)? else {
            return Ok(None);
        };
        let told = match (frame, &self.objection) {
            (Frame::Input(source), objection) => {
                let format = Format::of(source, setup, objection).map_err(ReadError::Empty)?;
                return Ok(self.format.insert(format).tell_next(setup, listener));
            }
            (Frame::Line(source), objection) => {
                listener.note_record(source.line, Tags::default());
                Format::of(source, setup, objection)
                    .and_then(|line| line.tell_only(setup, listener))
            }
            (Frame::TooLong(error), _) => Err(error),
            (Frame::Row(_), Some(objection)) => Err(objection.clone()),
            (Frame::Row(table), None) => self.rows.tell(Keyed::Row(table), setup, listener),
        };
        if !self.rows.has_open_game() {
            return Ok(Some(told));
        }
        while let Some(Frame::Row(table)) = self.framer.next(&keys, &OPTIONAL_KEYS, options)? {
            if !self.rows.tell_later_step(Keyed::Row(table), setup, listener) {
                self.framer.put_row_back();
                break;
            }
        }
        Ok(Some(self.rows.close_game()))
    }
}

impl<'r> Format<'r> {
    fn of(
        mut source: Source<'r>,
        setup: &Rc<Setup>,
        objection: &Option<Error>,
    ) -> Result<Self, Error> {
        if source.has_at(0, PSQ_SIGNATURE) {
            return Ok(Self::Psq(source));
        }
        if sgf::is_next(&mut source) {
            return Ok(Self::Sgf(source));
        }
        match objection {
            Some(objection) => Err(objection.clone()),
            None => Ok(Self::Text(Box::new(FreeText::new(source, setup)))),
        }
    }

    fn tell_next(&mut self, setup: &Setup, listener: &mut dyn Listener) -> Told {
        match self {
            Self::Text(text) => text.tell_next(listener),
            Self::Psq(source) => psq::tell_next(source, setup, listener),
            Self::Sgf(source) => sgf::tell_next(source, setup, listener),
        }
    }

    /// Tells the one game that a line has to be.
    fn tell_only(mut self, setup: &Setup, listener: &mut dyn Listener) -> Result<(), Error> {
        self.tell_next(setup, listener).ok_or_else(|| no_game("line"))??;
        let has_more = match &mut self {
            Self::Text(text) => text.has_more(),
            Self::Psq(source) | Self::Sgf(source) => !source.window().trim().is_empty(),
        };
        if has_more {
            return Err(ErrorKind::Syntax.because("the line holds more than one game"));
        }
        Ok(())
    }
}

fn no_game(place: &str) -> Error {
    ErrorKind::Syntax.because(format!("there is no game in the {place}, and so no board"))
}
