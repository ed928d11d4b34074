//! Whatever is read from a link is written as a link that reads the same.
#![no_main]

use markov_risk_lab::scenario::Scenario;

libfuzzer_sys::fuzz_target!(|link: &str| {
    let written = Scenario::from_link(link).to_link();
    assert_eq!(Scenario::from_link(&written).to_link(), written);
});
