//! What is set in the view "Two against three".

use markov_risk::chain::ProbabilityFormula;
use serde::{Deserialize, Serialize};

use super::Named;

/// The letter that stands for the assumed gap while a rate is evaluated.
const ASSUMPTION_LETTER: char = 'g';
/// Other ways to type it. Each comes before those that it contains.
const ASSUMPTION_SPELLINGS: [&str; 4] = ["gamma0", "γ₀", "γ0", "γ"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MinimaxSettings {
    pub figure: MinimaxFigure,
    pub rates: RateFormulas,
    /// Whether the paper's constructions are asked for.
    pub shows_bounds: bool,
    /// Whether each risk is divided by its parametric rate, where the figure allows it.
    pub divides: bool,
}

impl MinimaxSettings {
    pub fn is_divided(&self) -> bool {
        self.divides && self.figure == MinimaxFigure::Length
    }

    pub fn offers_constructions(&self) -> bool {
        !matches!(self.figure, MinimaxFigure::Prior | MinimaxFigure::States)
    }

    /// Rates of the user's own ask for the constructions too.
    pub fn shows_constructions(&self) -> bool {
        self.offers_constructions() && (self.shows_bounds || self.rates != RateFormulas::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MinimaxFigure {
    #[default]
    Length,
    Prior,
    AssumedGap,
    Order,
    States,
}

impl Named for MinimaxFigure {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Length, "n", "Two states against three"),
        (Self::Prior, "prior", "The hardest two-state chains"),
        (Self::AssumedGap, "gamma0", "With a spectral gap"),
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
