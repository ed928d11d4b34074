//! The maximum of a smooth function of one variable, from about five of its values.

use std::ops::RangeInclusive;

/// The climb ends when a parabola predicts a smaller relative gain.
const LEAST_GAIN: f64 = 2e-6;
/// A parabola through points further apart than this is too rough to end the climb.
const TRUSTED_STRIDES: f64 = 2.5;
/// Enough to cross any range by doubling strides, and then to close in.
const MAX_SAMPLES: usize = 24;

/// Calls `height_at` ever nearer to the local maximum uphill of `guess`, which may be an end of the
/// range. Heights are positive, and the caller keeps the best.
pub fn climb_by_parabolas(
    range: RangeInclusive<f64>,
    guess: f64,
    stride: f64,
    mut height_at: impl FnMut(f64) -> f64,
) {
    let (low, high) = range.into_inner();
    let mut sample = |x: f64| (x, height_at(x));
    let centre = guess.min(high - stride).max(low + stride);
    let first = if high - low > 2.0 * stride {
        [centre - stride, centre, centre + stride]
    } else {
        [low, low.midpoint(high), high]
    };
    let mut samples = first.map(&mut sample).to_vec();
    while samples.len() < MAX_SAMPLES {
        let last = samples.len() - 1;
        let best = (0..=last).max_by(|&a, &b| samples[a].1.total_cmp(&samples[b].1));
        let best = best.expect("there are samples");
        let middle = best.clamp(1, last - 1);
        let [(x0, y0), (x1, y1), (x2, y2)] = [middle - 1, middle, middle + 1].map(|i| samples[i]);

        // Newton's form of the parabola, about the first two points.
        let slope = (y1 - y0) / (x1 - x0);
        let bend = ((y2 - y1) / (x2 - x1) - slope) / (x2 - x0);
        let parabola = |x: f64| y0 + (x - x0) * (slope + bend * (x - x1));
        let top = if bend < 0.0 {
            x0.midpoint(x1) - slope / (2.0 * bend)
        } else {
            f64::INFINITY.copysign(y2 - y0)
        };
        let reach = x2 - x0;
        let next = top.min(x2 + reach).max(x0 - reach).min(high).max(low);
        // The climb ends only at a best point with close neighbours, or range ends, on both sides.
        let next = if parabola(next) > samples[best].1 * (1.0 + LEAST_GAIN) {
            next
        } else if best == 0 && x0 > low {
            (x0 - stride).max(low)
        } else if best == last && x2 < high {
            (x2 + stride).min(high)
        } else if reach > TRUSTED_STRIDES * stride {
            x1.midpoint(if x1 - x0 > x2 - x1 { x0 } else { x2 })
        } else {
            return;
        };
        samples.insert(samples.partition_point(|&(x, _)| x < next), sample(next));
    }
}
