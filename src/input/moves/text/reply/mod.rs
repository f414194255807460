//! The move in a language model's reply. The rules come in this order:
//!
//! 1. What is inside `<think>` does not count.
//! 2. If the last line is only a move, that is the move.
//! 3. Otherwise every announcement has to agree, and no other free cell may be named after the last.
//!
//! Which cells are free is known only in play, so the cells that are named later are handed on.

mod announcements;
mod last_line;
mod objects;
mod phrases;
mod words;

use self::phrases::Announcement;
use self::words::Words;
use crate::{Error, ErrorKind, Notation, Place};

pub(crate) const LAST_LINE_HINT: &str = "ask for a last line such as `Move: 0,2`";

pub(crate) struct Announced {
    pub place: Place,
    pub named_later: Vec<Place>,
}

pub(crate) fn announced_move(reply: &str, notation: &Notation) -> Result<Announced, Error> {
    let text = without_thoughts(reply);
    let words = Words::new(&text, notation);
    let objects = objects::all(&text);
    let last_object = objects.last().filter(|&&(end, _)| is_decoration(&text[end..]));
    let last_move = match last_object {
        Some(&(_, place)) => place,
        None => last_line::only_move(&words),
    };
    if let Some(place) = last_move {
        return Ok(Announced { place, named_later: Vec::new() });
    }
    let mut announcements = phrases::all(&words);
    let in_objects =
        objects.into_iter().map(|(end, place)| Announcement { place, end: words.index_at(end) });
    announcements.extend(in_objects);
    announcements.sort_by_key(|announcement| announcement.end);
    let (place, end) = agreed(&announcements, notation)?;
    let named_later = (end..words.len()).filter_map(|at| words.mention_at(at)).collect();
    Ok(Announced { place, named_later })
}

/// Some servers leave out the opening tag, and a reply that is cut off has no closing one.
fn without_thoughts(reply: &str) -> String {
    let lower = reply.to_ascii_lowercase();
    let mut kept = String::new();
    let mut start = Some(0);
    for (at, _) in lower.match_indices('<') {
        let Some(tag) = ["<think>", "<thinking>", "</think>", "</thinking>"]
            .into_iter()
            .find(|tag| lower[at..].starts_with(tag))
        else {
            continue;
        };
        match (start, tag.starts_with("</")) {
            (Some(from), false) => {
                kept.extend([&reply[from..at], "\n"]);
                start = None;
            }
            (Some(0), true) | (None, true) => start = Some(at + tag.len()),
            _ => {}
        }
    }
    kept + start.map_or("", |from| &reply[from..])
}

/// Whether a text has nothing but signs, such as a code fence, and closing tags.
fn is_decoration(text: &str) -> bool {
    let mut parts = text.split("</");
    let before_tags = parts.next().unwrap_or_default();
    let after_tags = parts.map(|part| part.split_once('>').map_or(part, |(_, after)| after));
    !after_tags.chain([before_tags]).any(|part| part.contains(char::is_alphanumeric))
}

/// The move of all the announcements that can be read, and the index after the last of them.
fn agreed(announcements: &[Announcement], notation: &Notation) -> Result<(Place, usize), Error> {
    let Some(&Announcement { place: Some(last), end }) = announcements.last() else {
        let error = ErrorKind::Syntax.because("the text announces no move that can be read");
        return Err(error.with_hint(LAST_LINE_HINT));
    };
    let target = |place| notation.target(place).ok();
    let mut places = announcements.iter().filter_map(|announcement| announcement.place);
    match places.find(|&other| target(other) != target(last)) {
        None => Ok((last, end)),
        Some(other) => {
            let why = format!("the text announces several moves, such as {other} and {last}");
            Err(ErrorKind::Ambiguous.because(why).with_hint(LAST_LINE_HINT))
        }
    }
}
