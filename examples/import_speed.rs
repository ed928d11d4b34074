//! Times the reader and the race: `cargo run --release --example import_speed`.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk_lab::estimator::Estimator;
use markov_risk_lab::fit::Race;
use markov_risk_lab::import::{Content, Options, Reading};
use web_time::Instant;

const NAMES: [&str; 4] = ["fog", "ice", "sun", "wet"];
const RACED: [Estimator; 3] = [Estimator::ADD_ONE, Estimator::ADD_HALF, Estimator::Cesaro];

fn main() {
    for length in [1_000_000, 10_000_000] {
        let names = || (0..length).map(|step: u64| NAMES[(step * step % 1009 % 4) as usize]);
        let letters: String = names().map(|name| &name[..1]).collect();
        for (form, text) in [
            ("letters", letters),
            ("one line", names().join(",")),
            ("one column", names().join("\n")),
        ] {
            let mut reading = Reading::new(text.into_bytes(), Options::default());
            time(&format!("read {length} symbols, {form}"), || {
                reading.advance();
                reading.is_done()
            });
            let content = reading
                .finish()
                .expect("the text is within the limits")
                .content;
            if let (Content::Sequences(data), "letters", 1_000_000) = (content, form, length) {
                let mut race = Race::new(Rc::new(data), &RACED);
                time(&format!("race on {length} symbols"), || {
                    race.advance();
                    race.is_done()
                });
            }
        }
    }
}

fn time(work: &str, mut advance: impl FnMut() -> bool) {
    let start = Instant::now();
    let mut pieces = 1;
    while !advance() {
        pieces += 1;
    }
    println!("{work}: {:.2?} in {pieces} pieces", start.elapsed());
}
