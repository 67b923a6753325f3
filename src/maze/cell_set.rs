//! A set of cells, stored as one bit for each cell.

use super::Cell;

#[derive(Clone, Debug)]
pub struct CellSet {
    words: Vec<u64>,
    len: usize,
    /// All words before this index are zero.
    first_word: usize,
}

impl CellSet {
    pub fn new(cells: usize) -> Self {
        let words = vec![0; cells.div_ceil(64)];
        Self { first_word: words.len(), words, len: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn place(cell: Cell) -> (usize, u64) {
        (cell.index() / 64, 1 << (cell.index() % 64))
    }

    /// Adds a cell, and returns true if the cell was not yet a member.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let (word, bit) = Self::place(cell);
        let new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        self.len += usize::from(new);
        self.first_word = self.first_word.min(word);
        new
    }

    /// Takes out the member with the lowest number.
    #[inline]
    pub fn pop_first(&mut self) -> Option<Cell> {
        if self.is_empty() {
            self.first_word = self.words.len();
            return None;
        }
        while self.words[self.first_word] == 0 {
            self.first_word += 1;
        }
        let word = &mut self.words[self.first_word];
        let cell = Cell::new(self.first_word * 64 + word.trailing_zeros() as usize);
        *word &= *word - 1;
        self.len -= 1;
        Some(cell)
    }
}

impl Extend<Cell> for CellSet {
    fn extend<T: IntoIterator<Item = Cell>>(&mut self, cells: T) {
        for cell in cells {
            self.insert(cell);
        }
    }
}
