//! What the parser leaves: a value's parts, in a buffer that serves one value after another.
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
pub(super) struct Node {
    start: u32,
    end: u32,
    inside: u32,
    form: Form,
}

impl Node {
    const NOTHING: Self = Self::new(0, 0, 0, Form::CELL);

    pub const fn new(start: usize, end: usize, inside: usize, form: Form) -> Self {
        Self { start: start as u32, end: end as u32, inside: inside as u32, form }
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    /// The first `len` are in use.
    nodes: Vec<Node>,
    len: usize,
    /// Where the value begins in the text. Nodes count from there.
    pub(super) origin: usize,
    has_lost_nodes: bool,
}

impl Tree {
    /// The value, given the text from its first byte on. Of a broken object, this is the fields
    /// that were whole.
    pub fn root<'a>(&'a self, text: &'a str) -> Value<'a> {
        let nodes = if self.len == 0 { &[Node::NOTHING] } else { self.nodes.as_slice() };
        Value { text, node: &nodes[0], inside: &nodes[1..=nodes[0].inside as usize] }
    }

    pub fn begin(&mut self, origin: usize) {
        self.len = 0;
        self.origin = origin;
        self.has_lost_nodes = false;
    }

    /// The index of the next node.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn push(&mut self, start: usize, end: usize, form: Form) {
        if self.len < self.nodes.len() || self.grow() {
            self.nodes[self.len] = Node::new(start - self.origin, end - self.origin, 0, form);
            self.len += 1;
        }
    }

    fn grow(&mut self) -> bool {
        const STEP: usize = 64;
        let room = MOST_NODES - self.len;
        if self.len == self.nodes.capacity() {
            self.nodes.reserve_exact(self.len.max(STEP).min(room));
        }
        self.nodes.resize(self.len + STEP.min(room), Node::NOTHING);
        self.has_lost_nodes |= room == 0;
        room > 0
    }

    /// Makes the node at `index` hold all the later ones.
    pub(super) fn close(&mut self, index: usize, end: usize, form: Form) {
        if index < self.len {
            let node = &mut self.nodes[index];
            *node = Node::new(node.start as usize, end - self.origin, self.len - index - 1, form);
        }
    }

    /// Puts the cells from `index` on into a list of their own.
    pub(super) fn wrap_row(&mut self, index: usize) {
        if index >= self.len {
            return;
        }
        let start = self.origin + self.nodes[index].start as usize;
        let end = self.origin + self.nodes[self.len - 1].end as usize;
        self.push(start, end, Form::FLAT);
        self.nodes[index..self.len].rotate_right(1);
        self.close(index, end, Form::FLAT);
    }

    /// Lets the one value inside the node at `index` take its place.
    pub(super) fn unwrap(&mut self, index: usize) {
        if index + 1 < self.len {
            self.nodes.copy_within(index + 1..self.len, index);
            self.len -= 1;
        }
    }

    pub(super) fn truncate(&mut self, index: usize) {
        self.len = self.len.min(index);
    }

    /// If the value at `index` did not fit, frees its room for the values after it.
    pub(super) fn discard_if_too_large(&mut self, index: usize, end: usize) {
        if self.has_lost_nodes && index < self.len {
            self.truncate(index + 1);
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

    /// The keys of an object as they are written, each with its value. Other values have none.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        let inside = if self.form() == Form::Object { self.inside } else { &[] };
        let mut items = Self { inside, ..self }.items();
        std::iter::from_fn(move || Some((items.next()?.text(), items.next()?)))
    }
}
