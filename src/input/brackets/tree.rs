//! What the parser leaves: a value's parts, in one flat list.
//!
//! ```text
//! text    {"id":7,"board":[[1,2],[0,1]]}
//! nodes   object  "id"  7  "board"  list  list 1 2  list 0 1
//! inside    10     0    0     0      6     2   0 0   2   0 0
//! ```
//!
//! Each node comes before those inside it and counts them, so it can be skipped in one step.

/// Enough for the largest board and the longest game, in well under a gigabyte.
const MOST_NODES: usize = 40_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Form {
    /// So many levels of lists, with cells in the last.
    Nested(u8),
    Object,
    /// A list whose items differ in form, or are objects.
    Mixed,
    /// A value with too many parts to keep. It is harmless if no one needs it.
    TooLarge,
}

impl Form {
    /// A word, a quoted string, or the blank between two commas.
    pub const CELL: Self = Self::Nested(0);
    pub const FLAT: Self = Self::Nested(1);
    pub const MATRIX: Self = Self::Nested(2);
}

#[derive(Clone, Copy)]
struct Node {
    start: u32,
    end: u32,
    inside: u32,
    form: Form,
}

/// Its offsets count from the value's first byte.
#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    has_lost_nodes: bool,
}

impl Tree {
    /// The value, given the text from its first byte on. Of a broken object, this is the fields
    /// that were whole.
    pub fn root<'a>(&'a self, text: &'a str) -> Value<'a> {
        const NOTHING: Node = Node { start: 0, end: 0, inside: 0, form: Form::CELL };
        let (node, rest) = self.nodes.split_first().unwrap_or((&NOTHING, &[]));
        Value { text, node, inside: &rest[..node.inside as usize] }
    }

    /// The index of the next node.
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn push(&mut self, start: usize, end: usize, form: Form) {
        let length = self.len();
        if length == self.nodes.capacity() {
            // Doubling would overshoot the limit.
            self.nodes.reserve_exact(length.max(32).min(MOST_NODES - length));
        }
        if length == MOST_NODES {
            self.has_lost_nodes = true;
        } else {
            self.nodes.push(Node { start: start as u32, end: end as u32, inside: 0, form });
        }
    }

    /// Makes the node at `index` hold all the later ones.
    pub(super) fn close(&mut self, index: usize, end: usize, form: Form) {
        if let Some([node, inside @ ..]) = self.nodes.get_mut(index..) {
            *node = Node { end: end as u32, inside: inside.len() as u32, form, ..*node };
        }
    }

    /// Puts the cells from `index` on into a list of their own.
    pub(super) fn wrap_row(&mut self, index: usize) {
        if let Some(&[first, .., last] | &[first @ last]) = self.nodes.get(index..) {
            self.push(first.start as usize, last.end as usize, Form::FLAT);
            self.nodes[index..].rotate_right(1);
            self.close(index, last.end as usize, Form::FLAT);
        }
    }

    /// Lets the one value inside the node at `index` take its place.
    pub(super) fn unwrap(&mut self, index: usize) {
        if index + 1 < self.len() {
            self.nodes.remove(index);
        }
    }

    pub(super) fn truncate(&mut self, index: usize) {
        self.nodes.truncate(index);
    }

    /// If the value at `index` did not fit, frees its room for the values after it.
    pub(super) fn discard_if_too_large(&mut self, index: usize, end: usize) {
        if self.has_lost_nodes && index < self.len() {
            self.truncate(index + 1);
            self.nodes.shrink_to_fit();
            self.close(index, end, Form::TooLarge);
            self.has_lost_nodes = false;
        }
    }
}

/// A cell, a list or an object in a tree.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    text: &'a str,
    node: &'a Node,
    inside: &'a [Node],
}

impl<'a> Value<'a> {
    pub fn form(self) -> Form {
        self.node.form
    }

    /// As it is written, with its brackets or quotes.
    pub fn text(self) -> &'a str {
        &self.text[self.node.start as usize..self.node.end as usize]
    }

    /// The items of a list.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = self.inside;
        std::iter::from_fn(move || {
            let (node, later) = rest.split_first()?;
            let (inside, after) = later.split_at_checked(node.inside as usize)?;
            rest = after;
            Some(Self { text: self.text, node, inside })
        })
    }

    /// The texts of the items of a flat list.
    pub fn cells(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.inside.iter().map(move |node| &self.text[node.start as usize..node.end as usize])
    }

    /// The texts of the cells at any depth.
    pub fn leaves(self) -> impl Iterator<Item = &'a str> + Clone {
        let cells = self.inside.iter().filter(|node| node.form == Form::CELL);
        cells.map(move |node| &self.text[node.start as usize..node.end as usize])
    }

    /// The length of the lists at each level, if they are all alike.
    pub fn sides(self) -> Option<Vec<usize>> {
        let Form::Nested(levels) = self.form() else { return None };
        let mut inner = self.items().map(Self::sides);
        let first = inner.next().unwrap_or(Some(Vec::new()))?;
        let length = (levels > 0).then(|| self.items().count());
        let are_alike = inner.all(|sides| sides.as_ref() == Some(&first));
        are_alike.then(|| length.into_iter().chain(first).collect())
    }

    /// The keys of an object as they are written, each with its value. Other values have none.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        let inside = if self.form() == Form::Object { self.inside } else { &[] };
        let mut items = Self { inside, ..self }.items();
        std::iter::from_fn(move || Some((items.next()?.text(), items.next()?)))
    }
}
