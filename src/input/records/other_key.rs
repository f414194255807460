//! The hint for a record that has its board or its moves under another key.

use crate::input::brackets::{Form, Value, json};
use crate::input::options::Key;
use crate::input::source::{shell_word, unquoted};

/// A question about a value and its key.
pub(super) type Test<'t> = dyn Fn(&str, Value) -> bool + 't;

const MOST_SHOWN: usize = 4;

/// One step of a path.
#[derive(Clone)]
enum Link {
    Key(String),
    Element { index: usize, list_length: usize },
}

pub(super) fn hint(record: Value, key: Key, is_wanted: &Test) -> Option<String> {
    let is_named = |name: &str, _: Value| name == key.path;
    let is_both = |name: &str, value: Value| is_named(name, value) && is_wanted(name, value);
    let tests: [&Test; 3] = [&is_both, is_wanted, &is_named];
    let mut found = tests.into_iter().map(|test| paths_to(record, test));
    let mut paths = found.find(|paths| !paths.is_empty())?;
    if paths.len() > 1 {
        let shown: Vec<_> = paths.iter().take(MOST_SHOWN).map(|path| dotted(path)).collect();
        let keys = shown.join(", ");
        return Some(format!(
            "it may be under one of several keys, such as {keys}: name the right one with {}",
            key.option
        ));
    }
    let path = paths.pop()?;
    let hint = format!("it may be under another key: pass {} {}", key.option, dotted(&path));
    let Some(last_list) = path.iter().rposition(|link| link.siblings() > 0) else {
        return Some(hint);
    };
    let (to_element, inside) = path.split_at(last_list + 1);
    let is_key_needed = !inside.is_empty() && dotted(inside) != key.path;
    let option = match is_key_needed {
        true => format!(", and pass {} {}", key.option, dotted(inside)),
        false => String::new(),
    };
    Some(format!(
        "{hint}, which takes only one of {} elements; to take them all, pipe the input through jq -c {}{option}",
        path[last_list].siblings() + 1,
        shell_word(&jq_filter(to_element)),
    ))
}

impl Link {
    fn siblings(&self) -> usize {
        match self {
            Self::Key(_) => 0,
            Self::Element { list_length, .. } => list_length - 1,
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Key(key) => key.clone(),
            Self::Element { index, .. } => index.to_string(),
        }
    }
}

/// The first few paths. Of a list, only the first element that has any is searched.
fn paths_to(value: Value, is_wanted: &Test) -> Vec<Vec<Link>> {
    let paths_through = |link: Link, child: Value| {
        let is_end = is_wanted(&link.name(), child);
        let rests = if is_end { vec![Vec::new()] } else { paths_to(child, is_wanted) };
        Vec::from_iter(rests.into_iter().map(|rest| [vec![link.clone()], rest].concat()))
    };
    if value.form() == Form::Object {
        let link = |key| Link::Key(unquoted(key).unwrap_or(key.into()).into_owned());
        let paths = value.fields().flat_map(|(key, child)| paths_through(link(key), child));
        return paths.take(MOST_SHOWN).collect();
    }
    let list_length = value.items().count();
    let items = value.items().enumerate();
    let mut paths =
        items.map(|(index, child)| paths_through(Link::Element { index, list_length }, child));
    paths.find(|paths| !paths.is_empty()).unwrap_or_default()
}

fn dotted(path: &[Link]) -> String {
    let names: Vec<_> = path.iter().map(Link::name).collect();
    shell_word(&names.join("."))
}

/// The filter that gives each element of every list along the path.
fn jq_filter(path: &[Link]) -> String {
    let is_plain = |key: &str| {
        key.starts_with(|c: char| c.is_ascii_alphabetic())
            && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let step = |link: &Link| match link {
        Link::Key(key) if is_plain(key) => format!(".{key}"),
        Link::Key(key) => format!(".{}", json::string(key)),
        Link::Element { .. } => "[]".to_owned(),
    };
    path.iter().map(step).collect()
}
