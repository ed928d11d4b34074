//! The total variation distance from the stationary law, from the worst start.

use crate::chain::mixing::{MIXED, Mixing, MixingTime};
use crate::plot::{Axis, Ink, Kind, LineChart, Note, Point, Series};

pub fn distance_chart(mixing: &Mixing) -> LineChart {
    const LABEL: &str = "total variation from π, worst start";
    let points = mixing
        .curve
        .iter()
        .map(|&(steps, distance)| Point::new(steps as f64, distance));
    let x = Axis::log_over("steps", points.clone().map(|point| point.x));
    let curve = Series::new("distance", Ink::Accent, Kind::Exact, points).unnamed();
    let threshold = [x.low, x.high].map(|x| Point::new(x, MIXED));
    let threshold = Series::new("¼", Ink::Muted, Kind::Guide, threshold);
    let notes = match mixing.time {
        MixingTime::Steps(steps) => vec![Note {
            x: steps as f64,
            y: MIXED,
            words: String::new(),
        }],
        MixingTime::TooLong | MixingTime::Never => Vec::new(),
    };
    LineChart {
        y: Axis::linear(LABEL, 0.0, 1.0),
        notes,
        ..LineChart::new("Mixing", x, LABEL, false, vec![threshold, curve])
    }
}
