//! How boards are written, and where in the input they are.

use super::{MAX_FRAMED_SIDE, Marks};
use crate::order::Order;
use crate::{Cell, Error, ErrorKind, Rules, Size};

/// How boards are written, and where they are. The default expects 3x3 with the usual marks.
///
/// ```
/// use boardstate::input::{Boards, Framing, Marks, Options};
///
/// let options = Options::default()
///     .with_framing(Framing::Csv)
///     .with_board_key("final")
///     .with_marks(Marks::new(".", "R", "Y")?);
/// let table = "game,final\n1,RY./.RY/..R\n";
/// let boards: Vec<_> = Boards::new(table.as_bytes(), options).collect::<Result<_, _>>()?;
/// assert_eq!(boards, ["XO./.XO/..X".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    /// `None` takes each board in the shape it comes in.
    pub(super) size: Option<Size>,
    pub(super) marks: Marks,
    pub(super) by_column: bool,
    pub(super) bottom_up: bool,
    pub(super) labels: bool,
    pub(super) board_key: String,
    pub(super) framing: Framing,
    pub(super) search: Search,
    pub(super) planes: Option<Planes>,
    pub(super) fields: Vec<String>,
    /// The first key that was asked for and is not optional.
    pub(super) required_key: Option<String>,
    pub(super) id_key: String,
    /// Only an id that was asked for by name joins the steps of a game.
    pub(super) is_id_key_given: bool,
    pub(super) moves_key: String,
    pub(super) start_key: Option<String>,
    /// `None` for the usual keys, and empty for none.
    pub(super) player_key: Option<String>,
    pub(super) reads_turns: bool,
    pub(super) is_first_known: bool,
    /// The rules, where they are known, for the sake of hints and fouls.
    pub(super) rules: Option<Rules>,
    /// Whether the input is a string from another input. Strings in it are not read as files again.
    pub(super) is_in_string: bool,
}

/// A path in an object or the name of a table's column, with the option that gives it.
#[derive(Clone, Copy)]
pub(crate) struct Key<'a> {
    pub path: &'a str,
    pub option: &'static str,
}

impl<'a> Key<'a> {
    pub fn of_moves(path: &'a str) -> Self {
        Self { path, option: "--moves-key" }
    }

    pub fn of_start(path: &'a str) -> Self {
        Self { path, option: "--start-key" }
    }
}

/// How an input is cut into records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Framing {
    /// By what the input shows: values, one-line boards and grids.
    #[default]
    Auto,
    /// Each line is one record, good or bad, and is returned as soon as it is in.
    Lines,
    /// The input is a table with a header, and each row is one record.
    Csv,
}

/// Which text is searched for boards that stand among other things. A search needs a fixed size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// No text is searched.
    #[default]
    Off,
    /// The whole input, and each board in it is a record. In a table this means `Strings`.
    Input,
    /// The string under each record's board key, whose last board is the record's. In a game's
    /// record it is the string under the start's key, and that under the moves' key names one move.
    Strings,
}

/// The one-hot form of a board: a plane of 0 and 1 for each kind of cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Planes {
    /// `None` for a plane that is ignored.
    pub(super) order: Vec<Option<Cell>>,
    pub(super) are_innermost: bool,
}

impl Planes {
    /// A board is a list of matrices. `order` names them, as in `x,o` or `empty,o,x`, with `-` for
    /// one to ignore. Fails unless it names `x` and `o`, and no plane twice.
    pub fn stacked(order: &str) -> Result<Self, Error> {
        let why = "expected x, o and perhaps empty, once each, with - for a plane to ignore";
        let plane = |name: &str| match name.trim().to_ascii_lowercase().as_str() {
            "empty" => Ok(Some(Cell::Empty)),
            "x" => Ok(Some(Cell::X)),
            "o" => Ok(Some(Cell::O)),
            "-" => Ok(None),
            _ => Err(ErrorKind::Syntax.because(why)),
        };
        let order = order.split(',').map(plane).collect::<Result<Vec<_>, _>>()?;
        match Cell::ALL.map(|cell| order.iter().filter(|&&plane| plane == Some(cell)).count()) {
            [0 | 1, 1, 1] => Ok(Self { order, are_innermost: false }),
            _ => Err(ErrorKind::Syntax.because(why)),
        }
    }

    /// The same with the planes innermost: a board is a matrix, and each cell is a list.
    pub fn channels(order: &str) -> Result<Self, Error> {
        Ok(Self { are_innermost: true, ..Self::stacked(order)? })
    }
}

impl Options {
    /// The usual reading of boards of `size`, or of any size.
    pub fn new(size: Option<Size>) -> Self {
        Self {
            size,
            marks: Marks::default(),
            by_column: false,
            bottom_up: false,
            labels: false,
            board_key: "board".to_owned(),
            framing: Framing::Auto,
            search: Search::Off,
            planes: None,
            fields: Vec::new(),
            required_key: None,
            id_key: "id".to_owned(),
            is_id_key_given: false,
            moves_key: "moves".to_owned(),
            start_key: None,
            player_key: None,
            reads_turns: false,
            is_first_known: false,
            rules: None,
            is_in_string: false,
        }
    }

    /// The usual reading of boards for these rules. Knowing them makes for better hints, and under
    /// Renju a record's `foul` is read.
    pub fn for_rules(rules: &Rules) -> Self {
        Self { rules: Some(*rules), ..Self::new(rules.size()) }
    }

    /// Says how the three kinds of cell are spelled.
    pub fn with_marks(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }

    /// With `true`, the input lists columns in place of rows, flat boards included.
    pub fn with_by_column(self, by_column: bool) -> Self {
        Self { by_column, ..self }
    }

    /// With `true`, the bottom row comes first.
    pub fn with_bottom_up(self, bottom_up: bool) -> Self {
        Self { bottom_up, ..self }
    }

    /// With `true`, an outer row or column that counts up or down is taken for labels.
    pub fn with_labels(self, labels: bool) -> Self {
        Self { labels, ..self }
    }

    /// Says where a record has its board: a key, or keys and list indexes joined by dots. In a table
    /// it is a column, or `FIRST..LAST` for a run of columns with one cell each.
    pub fn with_board_key(self, path: impl Into<String>) -> Self {
        Self { board_key: path.into(), ..self }
    }

    /// Says how the input is cut into records.
    pub fn with_framing(self, framing: Framing) -> Self {
        Self { framing, ..self }
    }

    /// Says which text is searched for boards.
    pub fn with_search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Reads every board in one-hot form.
    pub fn with_planes(self, planes: Planes) -> Self {
        Self { planes: Some(planes), ..self }
    }

    /// Says where a record has its id; the default is `id`. Records of one move each that come in a
    /// row and share this id are then one game.
    pub fn with_id_key(self, path: impl Into<String>) -> Self {
        let id_key = path.into();
        let required_key = self.required_key.or_else(|| Some(id_key.clone()));
        Self { id_key, is_id_key_given: true, required_key, ..self }
    }

    /// Says where a record of a game has its moves; the default is `moves`. A `*` stands for each
    /// element of a list, with one move in each: `steps.*.action`.
    pub fn with_moves_key(self, path: impl Into<String>) -> Self {
        Self { moves_key: path.into(), ..self }
    }

    /// Says where a record of a game has the board from which it is played.
    pub fn with_start_key(self, path: impl Into<String>) -> Self {
        Self { start_key: Some(path.into()), ..self }
    }

    /// Says where a record has the player who moves. For moves, the default is `player` or `mark`. An
    /// empty path reads none.
    pub fn with_player_key(self, path: impl Into<String>) -> Self {
        Self { player_key: Some(path.into()), ..self }
    }

    /// With `true`, a board's record may say whose [turn](super::Record::turn) it is, under `next` or
    /// under the player key. The options have to be [for some rules](Options::for_rules).
    pub fn with_turns(self, reads_turns: bool) -> Self {
        Self { reads_turns, ..self }
    }

    /// With `true`, the rules are known to say who began. Otherwise a record is ambiguous if X's turn
    /// rests on that alone, while a field that is not read says O.
    pub fn with_first_known(self, is_first_known: bool) -> Self {
        Self { is_first_known, ..self }
    }

    /// Asks for one more field of each record, which [`Record::field`](super::Record::field) gives.
    /// A kind of file that has no keys is then refused.
    pub fn with_field(mut self, path: impl Into<String>) -> Self {
        let path = path.into();
        self.required_key.get_or_insert_with(|| path.clone());
        self.with_optional_field(path)
    }

    /// The same for a field that no file needs to have.
    #[doc(hidden)]
    pub fn with_optional_field(mut self, path: impl Into<String>) -> Self {
        self.fields.push(path.into());
        self
    }

    /// The player key, if one was named.
    pub(super) fn asked_player_key(&self) -> Option<&str> {
        self.player_key.as_deref().filter(|key| !key.is_empty())
    }

    pub(super) fn doubts_first_player(&self) -> bool {
        !self.is_first_known && self.player_key.as_deref() != Some("")
    }

    pub(super) fn reads_fouls(&self) -> bool {
        self.rules.is_some_and(|rules| rules.is_renju())
    }

    pub(super) fn board_key(&self) -> Key<'_> {
        Key { path: &self.board_key, option: "--board-key" }
    }

    /// The number of lines and of cells on a line, as the text has them.
    pub(super) fn written_size(&self) -> Option<Size> {
        self.size.map(|size| if self.by_column { size.transposed() } else { size })
    }

    pub(super) fn order(&self, is_flat: bool) -> Order {
        Order { by_column: self.by_column, bottom_up: self.bottom_up, is_flat }
    }

    pub(super) fn width(&self) -> Option<usize> {
        self.written_size().map(Size::columns)
    }

    pub(super) fn area(&self) -> Option<usize> {
        self.size.map(Size::area)
    }

    /// How many cells of one line are worth keeping: any more, and it is no row and no board.
    pub(super) fn cell_limit(&self) -> usize {
        MAX_FRAMED_SIDE.max(self.area().unwrap_or(0) + 2) + 1
    }

    /// Whether `# ` begins a comment, as it does unless it is a mark.
    pub(super) fn has_hash_comments(&self) -> bool {
        !self.marks.claims('#')
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new(Rules::default().size())
    }
}
