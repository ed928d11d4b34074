//! The paper's constructions on any number of states.

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::chain::Table;
use crate::chain::formula::REST;
use crate::chain::table::symbols;

/// (130), which at order 1 is (44). State 1 is sticky, and the others follow a matrix T drawn
/// from (138), which at order 1 is (50).
pub fn sticky(states: usize, order: usize) -> Table {
    let inner = states - 1;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(44);
    let draws = (0..states.pow(order as u32 + 1))
        .map(|_| rng.random_range(50..=150u32))
        .collect_vec();
    Table::from_fn(states.pow(order as u32), states, |row, next| {
        let context = symbols(row, states, order).collect_vec();
        let sticky_symbols = context.iter().filter(|&&symbol| symbol == 0).count();
        let is_entering = sticky_symbols == 1 && context[0] == 0;
        match (sticky_symbols, next) {
            (0, 0) => "1/n".into(),
            (0, _) if next == context[0] => REST.into(),
            (0, _) => format!("{}(1-1/n)/{inner}", weight(&context, next, states, &draws)),
            (_, 0) if sticky_symbols == order || is_entering => REST.into(),
            _ if sticky_symbols == order => format!("1/({inner}n)"),
            _ if is_entering => format!("(1/2-{}/n)/{inner}", 2u32.pow(order as u32) - 2),
            (_, 0) => "1/2".into(),
            _ => REST.into(),
        }
    })
}

/// (k − 1)·T(next | context), which lies in [½, 1½].
///
/// The inner states come in pairs. Each two pairs share one draw w for each middle of the context,
/// read in either direction: w joins like members, and 2 − w unlike ones. The first draw is the
/// slider p. For an even k, which the paper leaves out, the state left over has weight 1.
fn weight(context: &[usize], next: usize, states: usize, draws: &[u32]) -> String {
    let (oldest, middle) = (context[0], &context[1..]);
    if states.is_multiple_of(2) && oldest.max(next) == states - 1 {
        return String::new();
    }
    let pairs = [oldest.min(next), oldest.max(next)].map(|state| (state - 1) / 2);
    let digits = |index, symbol: &usize| index * states + symbol;
    let middle_index = middle
        .iter()
        .fold(0, digits)
        .min(middle.iter().rev().fold(0, digits));
    if pairs == [0, 0] && middle.iter().all(|&symbol| symbol == 1) {
        return "(0.5+p)".into();
    }
    let percent = draws[pairs.iter().fold(middle_index, digits)];
    let percent = if oldest % 2 == next % 2 {
        percent
    } else {
        200 - percent
    };
    (f64::from(percent) / 100.0).to_string()
}
