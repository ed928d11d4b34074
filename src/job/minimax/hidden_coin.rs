//! The paper's lower bound: a uniform coin behind a sticky state, at rates that the user may set.

use markov_risk::chain::Chain;
use markov_risk::risk::Risk;
use markov_risk::risk::minimax::{
    Class, PairRates, second_order_lower_bound, three_state_lower_bound,
};

use crate::scenario::RateFormulas;

/// The coin of the member that stands for the whole prior.
const COIN: f64 = 0.3;

/// The formulas for entering and leaving at this order, with the defaults filled in.
pub fn rate_formulas(order: usize, rates: &RateFormulas) -> [&str; 2] {
    let leave = if order == 1 {
        "max(4/n, γ₀)"
    } else {
        "12/n"
    };
    [
        rates.enter.as_deref().unwrap_or("1/n"),
        rates.leave.as_deref().unwrap_or(leave),
    ]
}

fn rates(class: Class, n: u64, formulas: &RateFormulas) -> Option<PairRates> {
    // The defaults are cut to probabilities at the smallest n and the largest γ₀.
    if *formulas == RateFormulas::default() {
        return Some(match class.order {
            1 => PairRates::steep(n, class.assumed_gap),
            _ => PairRates::steep_at_order_two(n),
        });
    }
    let [enter, leave] = rate_formulas(class.order, formulas).map(|text| {
        let formula = RateFormulas::parse(text).expect("a scenario's rates are formulas");
        formula.at(n, class.assumed_gap.unwrap_or(0.0))
    });
    Some(PairRates {
        enter: enter?,
        leave: leave?,
    })
}

/// The Bayes risk and one member of the prior, or why these rates give no bound on the class.
pub(super) fn lower_bound(
    class: Class,
    n: u64,
    formulas: &RateFormulas,
) -> Result<(Risk, Chain), &'static str> {
    let rates = rates(class, n, formulas).ok_or("a rate is no probability")?;
    if class.assumed_gap.is_some_and(|gap| rates.least_gap() < gap) {
        return Err("its chains have gaps below γ₀");
    }
    let PairRates { enter, leave } = rates;
    let (risk, member) = if class.order == 1 {
        let (switch, stay) = (COIN * (1.0 - leave), (1.0 - COIN) * (1.0 - leave));
        let rows = [
            [1.0 - enter, enter / 2.0, enter / 2.0],
            [leave, stay, switch],
            [leave, switch, stay],
        ];
        (three_state_lower_bound(n, rates), Chain::from_rows(&rows))
    } else {
        let rows = [
            [1.0 - enter, enter],
            [1.0 - COIN, COIN],
            [leave, 1.0 - leave],
            [COIN, 1.0 - COIN],
        ];
        (second_order_lower_bound(n, rates), Chain::from_rows(&rows))
    };
    risk.zip(member.ok()).ok_or("it is too small to compute")
}
