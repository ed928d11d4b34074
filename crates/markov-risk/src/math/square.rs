//! A dense square matrix, stored by rows.

use std::ops::{Index, IndexMut};

use super::scalar::add_multiple;

#[derive(Clone, Debug, PartialEq)]
pub struct SquareMatrix<T = f64> {
    size: usize,
    entries: Vec<T>,
}

impl<T: Clone> SquareMatrix<T> {
    pub fn filled(size: usize, entry: T) -> Self {
        let entries = vec![entry; size * size];
        Self { size, entries }
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.size, |i, j| self[(j, i)].clone())
    }
}

impl SquareMatrix {
    /// The matrix product.
    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::filled(self.size, 0.0);
        for (i, row) in self.rows().enumerate() {
            for (&entry, other_row) in row.iter().zip(other.rows()) {
                add_multiple(product.row_mut(i), entry, other_row);
            }
        }
        product
    }
}

impl<T> SquareMatrix<T> {
    pub fn from_fn(size: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let entries = (0..size * size)
            .map(|place| entry(place / size, place % size))
            .collect();
        Self { size, entries }
    }

    /// The matrix of the entries' images.
    pub fn map<U>(&self, image: impl FnMut(&T) -> U) -> SquareMatrix<U> {
        SquareMatrix {
            size: self.size,
            entries: self.entries.iter().map(image).collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Row after row.
    pub(super) fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.entries[row * self.size..(row + 1) * self.size]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.size..(row + 1) * self.size]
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
        assert!(column < self.size);
        &self.entries[row * self.size + column]
    }
}

impl<T> IndexMut<(usize, usize)> for SquareMatrix<T> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        assert!(column < self.size);
        &mut self.entries[row * self.size + column]
    }
}
