//! The words with which a reply announces its move. A word that is not here leads to a refusal.

/// The end of a label such as `Final answer:`, the name of a tag, or a key of an object.
pub(super) const LABELS: &str = "move answer action choice decision play final output";
pub(super) const BEFORE_LABEL: &str = "my the final best chosen selected so therefore here is s";

/// What follows "I" or "let me". The parts of "I'll" are words of their own.
pub(super) const VERBS: &str = "play take choose pick select place put mark drop move go block \
    playing taking choosing placing";
pub(super) const BEFORE_VERB: &str = "will ll shall am m going to now therefore must me s";

/// What may stand between an announcement and its move.
pub(super) const BEFORE_MOVE: &str = "at in on into to with for the my an x o mark piece disc stone \
    cell square position spot number text textbf mathbf";
/// What may follow a move that is one number.
pub(super) const AFTER_MOVE: &str = "to for and which now blocking winning";

/// A move in a clause with one of these is only supposed.
pub(super) const CONDITIONS: &str = "if unless whether suppose assuming when once maybe perhaps";
/// Each of these begins a clause.
pub(super) const NEW_CLAUSE: &str = "so but because since as therefore thus hence instead";

pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}
