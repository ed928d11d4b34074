//! The total variation distance from the stationary distribution, from the worst start.

use markov_risk::chain::mixing::{MIXED, Mixing, MixingTime};

use crate::plot::{Axis, Ink, Kind, LineChart, Note, Point, Series};

pub fn distance_chart(mixing: &Mixing) -> LineChart {
    let steps: Vec<_> = mixing.curve.iter().map(|point| point.0 as f64).collect();
    let x = Axis::log_over("steps", &steps);
    let y = Axis::linear("total variation from π, worst start", 0.0, 1.0);
    let threshold = Point::level((x.low, x.high), MIXED);
    let points = (mixing.curve.iter()).map(|&(steps, distance)| Point::new(steps as f64, distance));
    let series = vec![
        Series::new("¼", Ink::Muted, Kind::Guide, threshold),
        Series::new("distance", Ink::Accent, Kind::Exact, points.collect()).unnamed(),
    ];
    let mut chart = LineChart::new("Mixing", x, y, series);
    if let MixingTime::Steps(steps) = mixing.time {
        chart.notes.push(Note {
            x: steps as f64,
            y: MIXED,
            words: String::new(),
        });
    }
    chart
}
