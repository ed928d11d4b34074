//! Floors and ceilings on the best possible risk.
