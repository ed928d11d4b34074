//! The figure of the view "Your data".

mod race;

pub use race::RaceFigure;
