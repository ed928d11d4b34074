//! A few weighted nodes that stand for a sum over 0, 1, …, total.
//!
//! The nodes are the integers near each end. Between them the nodes follow a logistic curve whose
//! spacing starts at 1, and the trapezoid rule along that curve converges quickly for smooth terms.

/// Halvings that fix the logistic curve's rate to about twelve digits.
const BISECTIONS: usize = 40;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub value: f64,
    /// total − value, with all its digits.
    pub rest: f64,
    pub weight: f64,
}

/// The integers up to `head` from each end, and between them nodes whose spacing grows by a share
/// of at most `growth` at each step. The total may be fractional if it is well above 2·`head`.
pub fn nodes(total: f64, head: usize, growth: f64) -> impl Iterator<Item = Node> {
    let curve = Logistic::across(total - 2.0 * head as f64, growth);
    let last = curve.map_or(total as usize, |curve| curve.steps + 2 * head);
    (0..=last).map(move |index| {
        let from_end = index.min(last - index);
        let (near, weight) = match (curve, from_end.checked_sub(head)) {
            (Some(curve), Some(step)) => (head as f64 + curve.position(step), curve.weight(step)),
            _ => (from_end as f64, 1.0),
        };
        let beside_joint = (from_end + 1).checked_sub(head);
        let correction = curve
            .zip(beside_joint)
            .and_then(|(curve, i)| curve.corrections().get(i).copied());
        let (far, weight) = (total - near, weight + correction.unwrap_or(0.0));
        let (value, rest) = if from_end == index {
            (near, far)
        } else {
            (far, near)
        };
        Node {
            value,
            rest,
            weight,
        }
    })
}

/// A multiple of tanh(rate·(step − steps/2)) that covers `length`, with slope 1 at both ends.
#[derive(Clone, Copy, Debug)]
struct Logistic {
    length: f64,
    steps: usize,
    rate: f64,
}

impl Logistic {
    /// `None` if the integers themselves are as few.
    fn across(length: f64, growth: f64) -> Option<Self> {
        // The slope at the ends is 1 when steps = asinh(rate·length)/rate.
        let steps_at = |rate: f64| (rate * length).asinh() / rate;
        let steps = steps_at(growth / 2.0).ceil().min(length.floor());
        if steps < 1.0 || steps == length {
            return None;
        }
        let (mut low, mut high) = (0.0_f64, 1.0);
        for _ in 0..BISECTIONS {
            let rate = low.midpoint(high);
            *(if steps_at(rate) > steps {
                &mut low
            } else {
                &mut high
            }) = rate;
        }
        Some(Self {
            length,
            steps: steps as usize,
            rate: high,
        })
    }

    fn half_turn(&self) -> f64 {
        self.rate * self.steps as f64 / 2.0
    }

    fn position(&self, step: usize) -> f64 {
        let (turn, half) = (self.rate * step as f64, self.half_turn());
        self.length * turn.sinh() / (2.0 * half.sinh() * (half - turn).cosh())
    }

    fn weight(&self, step: usize) -> f64 {
        let (turn, half) = (self.rate * step as f64, self.half_turn());
        (half.cosh() / (half - turn).cosh()).powi(2)
    }

    /// Euler and Maclaurin's corrections for the bend where the curve meets the integers, as
    /// additions to the weights of the node before that joint, at it, and after it.
    fn corrections(&self) -> [f64; 3] {
        let (rate, tanh) = (self.rate, self.half_turn().tanh());
        // The curve's second, third and fourth derivatives at the joint.
        let second = 2.0 * rate * tanh;
        let third = 2.0 * rate.powi(2) * (3.0 * tanh.powi(2) - 1.0);
        let fourth = 8.0 * rate.powi(3) * tanh * (3.0 * tanh.powi(2) - 2.0);
        // The multiples of the term, its slope and its bend there, for differences on these nodes.
        let value = second / 12.0 - fourth / 720.0;
        let slope = -third / 180.0;
        let bend = -second / 120.0;
        [bend - slope / 2.0, value - 2.0 * bend, bend + slope / 2.0]
    }
}
