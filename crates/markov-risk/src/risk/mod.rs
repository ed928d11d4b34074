//! KL prediction risk: of one chain, exactly or by simulation, and of the worst chain, by bounds.

pub mod exact;
pub mod minimax;
pub mod simulated;
mod value;
pub mod walk;

pub use value::Risk;
