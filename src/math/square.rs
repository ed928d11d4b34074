//! A dense square matrix, stored by rows.

use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, PartialEq)]
pub struct SquareMatrix<T = f64> {
    size: usize,
    entries: Vec<T>,
}

impl<T> SquareMatrix<T> {
    pub fn from_fn(size: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let mut entries = Vec::with_capacity(size * size);
        for row in 0..size {
            entries.extend((0..size).map(|column| entry(row, column)));
        }
        Self { size, entries }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.entries[row * self.size..][..self.size]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.size..][..self.size]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.size).map(|row| self.row(row))
    }

    /// A row to read, and the rows below it to change.
    pub(super) fn row_and_lower(&mut self, row: usize) -> (&[T], impl Iterator<Item = &mut [T]>) {
        let (row, lower) = self.entries[row * self.size..].split_at_mut(self.size);
        (row, lower.chunks_exact_mut(self.size))
    }
}

impl<T> Index<(usize, usize)> for SquareMatrix<T> {
    type Output = T;

    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.row(row)[column]
    }
}

impl<T> IndexMut<(usize, usize)> for SquareMatrix<T> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.row_mut(row)[column]
    }
}
