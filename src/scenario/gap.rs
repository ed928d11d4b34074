//! What is set in the view "The gap".

use markov_risk::chain::ProbabilityFormula;
use serde::{Deserialize, Serialize};

use super::Named;

/// The letter that stands for the assumed gap while a rate is evaluated.
const ASSUMPTION_LETTER: char = 'g';
/// Other ways to type it. Each comes before those that it contains.
const ASSUMPTION_SPELLINGS: [&str; 4] = ["gamma0", "γ₀", "γ0", "γ"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GapSettings {
    pub figure: GapFigure,
    pub rates: RateFormulas,
    /// Whether the other bounds are drawn, on a logarithmic axis.
    pub shows_bounds: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GapFigure {
    #[default]
    Length,
    Assumption,
    Order,
    States,
}

impl Named for GapFigure {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Length, "n", "Two states against three"),
        (Self::Assumption, "gamma0", "With a spectral gap"),
        (Self::Order, "order", "With more memory"),
        (Self::States, "k", "With more states"),
    ];
}

/// The prior's probabilities of entering and of leaving the states that hide its coin, as typed.
/// `None` leaves a rate to the prior, which takes one that makes its lower bound climb steeply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RateFormulas {
    pub enter: Option<String>,
    pub leave: Option<String>,
}

impl RateFormulas {
    /// Those of the chains (44) and (109).
    pub fn of_the_paper() -> Self {
        Self {
            enter: Some("1/n".into()),
            leave: Some("1/n".into()),
        }
    }

    /// Reads a formula in n and γ₀. An error says what is wrong with "it".
    pub fn parse(text: &str) -> Result<ProbabilityFormula, String> {
        let respelled = ASSUMPTION_SPELLINGS
            .iter()
            .fold(text.to_owned(), |text, spelling| {
                text.replace(spelling, &format!("({ASSUMPTION_LETTER})"))
            });
        let formula =
            ProbabilityFormula::parse(&respelled).map_err(|cause| format!("it {cause}"))?;
        match formula
            .letters()
            .iter()
            .find(|&&at| at != ASSUMPTION_LETTER)
        {
            Some(letter) => Err(format!(
                "it has the letter {letter}, and a rate may use only n and γ₀ (typed g)"
            )),
            None => Ok(formula),
        }
    }
}
