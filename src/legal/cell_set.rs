//! An ordered set of cells that is quick on 42 of them and on 16 million.

use crate::bits::WORD;

/// A bit for each cell.
pub(super) enum CellSet {
    Few(u64),
    /// A smaller set of the same kind lists the words in use, so that a search for the next cell
    /// skips any gap in a few steps.
    Many {
        words: Vec<u64>,
        in_use: Box<CellSet>,
    },
}

impl CellSet {
    pub fn new(cells: usize) -> Self {
        match cells.div_ceil(WORD) {
            1 => Self::Few(0),
            words => Self::Many { words: vec![0; words], in_use: Box::new(Self::new(words)) },
        }
    }

    /// Adds the cell if it is absent, and removes it if it is present.
    pub fn toggle(&mut self, cell: usize) {
        match self {
            Self::Few(word) => *word ^= 1 << cell,
            Self::Many { words, in_use } => toggle_among_many(words, in_use, cell),
        }
    }

    /// The least member that is not below `cell`.
    pub fn first_from(&self, cell: usize) -> Option<usize> {
        match self {
            Self::Few(word) => first_in(word.checked_shr(cell as u32)?).map(|later| cell + later),
            Self::Many { words, in_use } => first_among_many(words, in_use, cell),
        }
    }
}

fn toggle_among_many(words: &mut [u64], in_use: &mut CellSet, cell: usize) {
    let word = &mut words[cell / WORD];
    let bit = 1 << (cell % WORD);
    *word ^= bit;
    if *word & !bit == 0 {
        in_use.toggle(cell / WORD);
    }
}

fn first_among_many(words: &[u64], in_use: &CellSet, cell: usize) -> Option<usize> {
    if let Some(later) = first_in(words.get(cell / WORD)? >> (cell % WORD)) {
        return Some(cell + later);
    }
    let word = in_use.first_from(cell / WORD + 1)?;
    Some(word * WORD + first_in(words[word])?)
}

fn first_in(word: u64) -> Option<usize> {
    (word != 0).then(|| word.trailing_zeros() as usize)
}
