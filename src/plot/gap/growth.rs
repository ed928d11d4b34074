//! The best possible risk against the number of states (Theorem 1), between its lower bound and
//! upper bound.

use std::f64::consts::E;

use super::{Verdict, links};
use crate::job::gap::GrowthPoint;
use crate::plot::number::{approximate, count};
use crate::plot::{
    Axis, Band, Dash, Ink, KeyEntry, Kind, LineChart, Look, Point, SCALED_RISK, STATES, Series,
};

/// A rate has no constant. This one puts the guide between the lower bound and the upper bound.
const GUIDE_FACTOR: f64 = 0.1;

/// k² ln(n/k²) rises with k only this far; Theorem 1 asks for k ≤ √n/C.
fn is_in_theorem(states: f64, n: u64) -> bool {
    E * states * states <= n as f64
}

pub fn growth_chart(n: u64, points: &[GrowthPoint]) -> LineChart {
    let length = n as f64;
    let (mut lower_bound, mut upper_bound, mut guide) = (Vec::new(), Vec::new(), Vec::new());
    for point in points {
        let k = point.states as f64;
        lower_bound.push(Point {
            link: Some(links::sticky(point.states, n)),
            ..Point::of_risk(k, point.lower_bound, length)
        });
        upper_bound.push(Point::of_risk(k, Some(point.upper_bound), length));
        if is_in_theorem(k, n) {
            guide.push(Point::new(
                k,
                GUIDE_FACTOR * k * k * (length / (k * k)).ln(),
            ));
        }
    }
    let lower_bound = Series::new(
        "lower bound",
        Ink::LowerBound,
        Kind::LowerBound,
        lower_bound,
    )
    .detail("proved, odd k");
    let upper_bound = Series::new(
        "upper bound",
        Ink::UpperBound,
        Kind::UpperBound,
        upper_bound,
    )
    .detail("proved, for Cesàro")
    .look(Look::Curve(Dash::Solid));
    let guide = Series::new("k² log(n/k²)", Ink::Muted, Kind::Guide, guide).unnamed();
    // The guide may end inside the band, where its name would lie on a curve.
    let key = vec![KeyEntry::new(guide.look, "k² log(n/k²), a shape guide")];
    let outline = |series: &Series| series.known().map(|point| (point.x, point.y)).collect();
    let band = Band {
        upper: outline(&upper_bound),
        lower: outline(&lower_bound),
        ink: Ink::Rule,
        words: "",
    };
    let most_states = points.last().map_or(3, |point| point.states);
    let x = Axis::log(STATES, 3.0, most_states as f64);
    let series = vec![lower_bound, upper_bound, guide];
    let y = Axis::log_over(SCALED_RISK, &Series::heights(&series));
    let prior = "Lower bound: the prior (50), widened, in the chain (44)";
    let mut chart = LineChart::new("Growth in k", x, y, series);
    (chart.key, chart.bands) = (key, vec![band]);
    chart.settings = Some(vec![format!("{prior},  n = {}", count(n))]);
    chart
}

pub fn growth_verdict(n: u64, points: &[GrowthPoint]) -> Verdict {
    let covered = points
        .iter()
        .rfind(|point| is_in_theorem(point.states as f64, n));
    let growth = || {
        let (first, last) = (points.first()?, covered?);
        let lower_bound_factor = last.lower_bound?.nats() / first.lower_bound?.nats();
        (last.states > first.states).then(|| Verdict {
            claim: "The best possible risk grows like k² log(n/k²)/n.".into(),
            meaning: format!(
                "It lies in the shaded band. At n = {}, going from {} states to {} raises the lower bound by a factor of {}, and the upper bound by a factor of {}.",
                count(n),
                first.states,
                last.states,
                approximate(lower_bound_factor),
                approximate(last.upper_bound.nats() / first.upper_bound.nats()),
            ),
        })
    };
    growth().unwrap_or_else(|| Verdict {
        claim: format!("At n = {}, the rate of Theorem 1 has not set in.", count(n)),
        meaning: "The best possible risk lies in the shaded band. It grows like k² log(n/k²)/n only while k² is well below n.".into(),
    })
}
