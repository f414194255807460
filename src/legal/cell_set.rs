//! An ordered set of cells that is quick on 42 of them and on 16 million.

const WORD: usize = u64::BITS as usize;

/// A bit for each cell. Past one word, a smaller set of the same kind lists the words in use,
/// so that a search for the next cell skips any gap in a few steps.
pub(super) struct CellSet {
    words: Vec<u64>,
    in_use: Option<Box<CellSet>>,
}

impl CellSet {
    pub fn new(cells: usize) -> Self {
        let words = cells.div_ceil(WORD);
        Self { words: vec![0; words], in_use: (words > 1).then(|| Box::new(Self::new(words))) }
    }

    /// Adds the cell if it is absent, and removes it if it is present.
    #[inline]
    pub fn toggle(&mut self, cell: usize) {
        let word = &mut self.words[cell / WORD];
        let before = *word;
        *word ^= 1 << (cell % WORD);
        if let Some(in_use) = &mut self.in_use
            && (before == 0 || *word == 0)
        {
            in_use.toggle(cell / WORD);
        }
    }

    /// The least member that is not below `cell`.
    #[inline]
    pub fn first_from(&self, cell: usize) -> Option<usize> {
        let rest = self.words.get(cell / WORD)? >> (cell % WORD);
        if rest != 0 {
            return Some(cell + rest.trailing_zeros() as usize);
        }
        let word = self.in_use.as_ref()?.first_from(cell / WORD + 1)?;
        Some(word * WORD + self.words[word].trailing_zeros() as usize)
    }
}
