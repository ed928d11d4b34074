//! A stationary path read backwards, through the distribution of its words of m + 1 symbols (Lemma
//! 20).

use itertools::Itertools;

use super::Chain;
use super::structure::{self, stationary_distribution};
use super::table::{context_of, symbols};

/// The probabilities of a word and of its mirror image count as equal this close, relatively. The
/// stationary distribution is good to about 10⁻¹³.
const BALANCE_NOISE: f64 = 1e-9;

/// The probability of each word, forwards and backwards. A word is a context and the symbol after
/// it.
fn word_probabilities(chain: &Chain) -> Vec<(f64, f64)> {
    let (states, distribution) = (chain.states(), stationary_distribution(chain));
    let probability =
        |word: usize| distribution[word / states] * chain.row(word / states)[word % states];
    let mirrored = |word| context_of(symbols(word, states, chain.order() + 1).rev(), states);
    (0..chain.contexts() * states)
        .map(|word| (probability(word), probability(mirrored(word))))
        .collect()
}

/// Whether each word is as likely as its mirror image.
pub(super) fn is_reversible(chain: &Chain) -> bool {
    if chain.order() == 1 {
        // This test needs no π, which can underflow.
        return structure::is_reversible(chain);
    }
    word_probabilities(chain)
        .iter()
        .all(|(forwards, backwards)| (forwards - backwards).abs() <= BALANCE_NOISE * forwards)
}

/// The chain whose words have the mean of their probabilities forwards and backwards: at order 1,
/// (M + M*)/2, which keeps π. A context that neither direction visits keeps its row.
pub(super) fn averaged(chain: &Chain) -> Chain {
    let words = word_probabilities(chain);
    let rows = words
        .chunks(chain.states())
        .zip(chain.rows())
        .map(|(words, old_row)| {
            let flows = words
                .iter()
                .map(|(forwards, backwards)| forwards + backwards)
                .collect_vec();
            let total: f64 = flows.iter().sum();
            if total.is_normal() {
                flows.iter().map(|flow| flow / total).collect()
            } else {
                old_row.to_vec()
            }
        });
    Chain::from_rows(&rows.collect_vec()).expect("each row is divided by its sum")
}
