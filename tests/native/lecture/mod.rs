//! Decks, the game, and the figures that the lecture and the exercises quote.

mod decks;
mod game;
mod quoted;
