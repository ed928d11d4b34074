//! Numerical tools that know nothing of chains.
