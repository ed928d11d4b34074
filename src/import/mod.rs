//! Pasted and opened matrices, counts and sequences.
