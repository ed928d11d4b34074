//! One trajectory, with the guesses and losses along it.
