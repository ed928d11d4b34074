//! Any table is refused with a reason, or is a chain that survives being written out.
#![no_main]

use markov_risk::chain::{Letters, Table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for table in [
        Table::from_text(text),
        Table::from_text(&format!("*,{text};0.5,*")),
    ] {
        for n in [2, 10u64.pow(15)] {
            match table
                .parse()
                .and_then(|formulas| formulas.evaluate(n, &Letters::new()))
            {
                Ok(evaluated) => assert!(Table::from_chain(&evaluated.chain).parse().is_ok()),
                Err(problems) => {
                    assert!(!problems[0].message.is_empty());
                    problems[0]
                        .repairs
                        .iter()
                        .for_each(|repair| drop(repair.apply(&table)));
                }
            }
        }
    }
});
