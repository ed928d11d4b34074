//! Reading matrices and sequences, and fitting them.
