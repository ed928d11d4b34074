//! The steps at which a walk's losses are kept.
//!
//! The length is cut into spans. Each keeps its last step and one peak. A loss spikes when the
//! path comes to a context after a long absence, so the peak is sought among such returns.

const SPANS: u64 = 300;

type Point = (u64, Vec<f64>);

#[derive(Clone, Debug)]
pub(super) struct History {
    span_steps: u64,
    points: Vec<Point>,
    /// For each context, the step of its last visit.
    last_visits: Box<[u64]>,
    /// In the current span.
    longest_absence: u64,
    peak: Option<Point>,
}

impl History {
    pub fn new(n: u64, contexts: usize) -> Self {
        Self {
            span_steps: n.div_ceil(SPANS),
            points: Vec::new(),
            last_visits: vec![0; contexts].into(),
            longest_absence: 0,
            peak: None,
        }
    }

    /// The first step after `step` that ends a span.
    pub fn span_end(&self, step: u64) -> u64 {
        (step + 1).next_multiple_of(self.span_steps)
    }

    /// Notes a visit, and says whether it ends the longest absence of this span so far.
    pub fn is_candidate(&mut self, step: u64, context: usize) -> bool {
        let absence = step - std::mem::replace(&mut self.last_visits[context], step);
        let is_longest = absence > self.longest_absence;
        if is_longest {
            self.longest_absence = absence;
        }
        is_longest
    }

    pub fn offer_peak(&mut self, step: u64, losses: Vec<f64>) {
        let height = |losses: &[f64]| losses.iter().filter(|l| l.is_finite()).sum::<f64>();
        let is_higher = |(_, peak): &Point| height(&losses) > height(peak);
        // A span's last step is kept anyway.
        if !step.is_multiple_of(self.span_steps) && self.peak.as_ref().is_none_or(is_higher) {
            self.peak = Some((step, losses));
        }
    }

    pub fn end_span(&mut self, step: u64, losses: Vec<f64>) {
        self.points.extend(self.peak.take());
        self.points.push((step, losses));
        self.longest_absence = 0;
    }

    /// The points so far, ending with `now`.
    pub fn points_until(&self, now: Point) -> Vec<Point> {
        let earlier = self.points.iter().chain(&self.peak);
        let mut points: Vec<Point> = earlier.filter(|point| point.0 < now.0).cloned().collect();
        points.push(now);
        points
    }
}
