//! One probability written as a formula, outside any table.

use super::{Allowance, Bindings, LENGTH, Number, letters, parse};

#[derive(Clone, Debug)]
pub struct ProbabilityFormula {
    text: String,
    letters: Vec<char>,
}

impl ProbabilityFormula {
    /// An error ends a sentence whose subject is the text.
    pub fn parse(text: &str) -> Result<Self, String> {
        parse(text).map_err(|error| error.to_string())?;
        let mut letters = letters([text]);
        letters.retain(|&letter| letter != LENGTH);
        Ok(Self {
            text: text.into(),
            letters,
        })
    }

    /// The letters other than n.
    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    /// The value at n, with `others` for every other letter, if it is a probability.
    pub fn at(&self, n: u64, others: f64) -> Option<f64> {
        let value = self.number(n, others)?;
        let is_probability = !value.is_negative() && !value.is_above_one();
        value.to_normal_f64().ok().filter(|_| is_probability)
    }

    /// As [`Self::at`], for a formula that need not be a probability.
    pub(crate) fn value(&self, n: u64, others: f64) -> Option<f64> {
        Some(self.number(n, others)?.to_f64())
    }

    fn number(&self, n: u64, others: f64) -> Option<Number> {
        let sliders = self.letters.iter().map(|&letter| (letter, others));
        let bindings = Bindings::new(sliders.chain([(LENGTH, n as f64)]));
        // The limit on a formula's length bounds the work of one formula.
        let mut allowance = Allowance(u64::MAX);
        parse(&self.text)
            .ok()?
            .value(&bindings, &mut allowance)
            .ok()
    }
}
