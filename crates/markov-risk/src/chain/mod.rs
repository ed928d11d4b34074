//! Markov chains: how they are written, what they are like, and how they are sampled.

mod formula;
pub mod gallery;
mod matrix;
pub mod mixing;
mod reversal;
pub mod sampler;
pub mod spectrum;
pub mod structure;
mod table;
pub mod transform;

pub use formula::write::{decimal, significant};
pub use formula::{MAX_FORMULA_CHARS, MAX_SLIDERS, ProbabilityFormula, cell_as_latex};
pub use matrix::{
    Chain, MAX_CONTEXTS, MAX_LENGTH, MAX_STATES, MatrixError, ShapeError, Start, order_of,
};
pub use table::{
    Evaluated, Formulas, Letters, NameFault, Place, Problem, Repair, RowValues, Table,
};
