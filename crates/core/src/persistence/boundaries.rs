//! The reduction of the boundary matrix from triangles to edges. The caller orders the rows and the columns.

use std::collections::BinaryHeap;
use std::ops::Range;

/// The row of an edge in a spanning forest. The other edges determine a cycle, so it is left out of every column.
pub const NO_ROW: u32 = 0;

pub struct Boundaries {
    /// For each row that is the pivot of a reduced column, where the rest of that column is among the `entries`.
    columns: Vec<Option<Range<u32>>>,
    entries: Vec<u32>,
    /// The column in work. Equal entries cancel when they reach the top.
    column: BinaryHeap<u32>,
}

impl Boundaries {
    /// The rows count from 1.
    pub fn new(rows: usize) -> Self {
        Self { columns: vec![None; rows + 1], entries: Vec::new(), column: BinaryHeap::new() }
    }

    /// Adds a triangle that is the first to have its last row: an apparent pair, in Bauer's terms. Most edges have one.
    pub fn add_reduced(&mut self, pivot: u32, others: [u32; 2]) {
        let start = self.entries.len() as u32;
        self.entries.extend(others.into_iter().filter(|&row| row != NO_ROW));
        self.columns[pivot as usize] = Some(start..self.entries.len() as u32);
    }

    /// Adds a triangle, and returns the row at which the loop that it fills was born, if it fills one.
    pub fn add(&mut self, sides: [u32; 3]) -> Option<u32> {
        self.column.extend(sides.into_iter().filter(|&row| row != NO_ROW));
        let mut pivot = pop_pivot(&mut self.column)?;
        while let Some(Range { start, end }) = self.columns[pivot as usize] {
            self.entries[start as usize..end as usize].iter().for_each(|&row| self.column.push(row));
            pivot = pop_pivot(&mut self.column)?;
        }
        let start = self.entries.len() as u32;
        self.entries.extend(std::iter::from_fn(|| pop_pivot(&mut self.column)));
        self.columns[pivot as usize] = Some(start..self.entries.len() as u32);
        Some(pivot)
    }
}

fn pop_pivot(column: &mut BinaryHeap<u32>) -> Option<u32> {
    loop {
        let last = column.pop()?;
        if column.peek() != Some(&last) {
            return Some(last);
        }
        column.pop();
    }
}
