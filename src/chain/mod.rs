//! Markov chains: how they are written, what they are like, and how they are sampled.

mod matrix;
pub mod sampler;
pub mod structure;

pub use matrix::{
    Chain, MAX_CONTEXTS, MAX_LENGTH, MAX_STATES, MatrixError, ShapeError, Start, order_of,
};
