//! Whatever is read from a link is written as a link that reads the same. A saved chain is
//! read without a panic.
#![no_main]

use markov_risk_lab::scenario::Scenario;

libfuzzer_sys::fuzz_target!(|link: &str| {
    let written = Scenario::from_link(link).to_link();
    assert_eq!(Scenario::from_link(&written).to_link(), written);
    drop(Scenario::from_file(&format!(
        r#"{{"format": "markov-risk-lab", "version": 1, {link}}}"#
    )));
});
