//! Seeded trajectories.
