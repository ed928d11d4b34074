//! Sentences that are computed from a figure's own numbers, so that the two cannot disagree.

pub mod minimax;
pub mod race;
pub mod worst_case;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The figure's finding, in a few words.
    pub claim: String,
    /// The numbers that show it.
    pub meaning: String,
}
