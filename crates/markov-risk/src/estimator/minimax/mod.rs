//! The minimax rule for two states: the Bayes rule of a least favourable prior.
//!
//! The prior is computed for one length n and one assumed gap. `docs/methods/two-states.md` gives
//! the method, and `risk::minimax::two_states` the rule's worst case.

pub(crate) mod cell;
pub(crate) mod class;
pub(crate) mod design;
pub(crate) mod game;
mod nodes;
pub(crate) mod quadrature;
pub(crate) mod rule;

use std::cell::RefCell;
use std::rc::Rc;

pub use rule::WeightedChain;

use self::cell::Cell;
use self::class::Class;
use self::design::Design;
use self::rule::Rule;
use super::Evidence;
use crate::Incremental;

/// Enough for the lengths of a risk curve and of a sweep. A rule takes under 150 kB.
const KEPT_RULES: usize = 160;

thread_local! {
    /// A design takes up to 50 ms, so the latest rules are kept, with the last used at the end.
    static RULES: RefCell<Vec<(Class, Rc<Rule>)>> = const { RefCell::new(Vec::new()) };
}

/// The rule for paths of length n ≥ 2.
pub(crate) fn rule(n: u64, assumed_gap: Option<f64>) -> Rc<Rule> {
    let class = Class::new(n, assumed_gap);
    RULES.with_borrow_mut(|rules| {
        let rule = match rules.iter().rposition(|(kept, _)| *kept == class) {
            Some(index) => rules.remove(index).1,
            None => {
                let mut design = Design::new(class);
                design.run_to_end();
                Rc::new(design.rule())
            }
        };
        if rules.len() == KEPT_RULES {
            rules.remove(0);
        }
        rules.push((class, Rc::clone(&rule)));
        rule
    })
}

/// The prior whose posterior mean the rule guesses. Its weights add up to 1.
pub fn prior(n: u64, assumed_gap: Option<f64>) -> Vec<WeightedChain> {
    rule(n, assumed_gap).prior().to_vec()
}

pub(super) fn guess(evidence: &impl Evidence, n: u64, assumed_gap: Option<f64>) -> Vec<f64> {
    let (counts, last) = (evidence.counts(), evidence.last_context());
    let mut cell = Cell {
        starts_elsewhere: evidence.first_context() != last,
        exits: counts[1 - last].into(),
        stays: counts[last].into(),
        other_stays: 0.0,
    };
    cell.other_stays = evidence.length() as f64 - 1.0 - cell.flips() - cell.stays;
    let [leave, stay] = rule(n, assumed_gap).guess(&cell);
    if last == 0 {
        vec![stay, leave]
    } else {
        vec![leave, stay]
    }
}
