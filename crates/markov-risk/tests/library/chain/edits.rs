//! Adding and removing states, and changing the order.

use markov_risk::chain::gallery::{self, GALLERY};
use markov_risk::chain::{ShapeError, Table};
use test_support::AsText;

use super::{chain_from, evaluate};

fn edited(text: &str, edit: impl Fn(&mut Table) -> Result<(), ShapeError>) -> String {
    let mut table = Table::from_text(text);
    edit(&mut table).unwrap();
    table.to_text()
}

#[test]
fn adding_a_state_moves_no_probability() {
    assert_eq!(
        edited("1/k,1/k;*,0.1k", Table::add_state),
        "1/2,1/2,0;*,0.1(2),0;*,*,*"
    );
}

#[test]
fn k_keeps_its_value_wherever_it_stands() {
    for formula in [
        "1/log k^2",
        "2e-k/100",
        "1/k²",
        "k(1-p)/9",
        "max(k,1)/9",
        "1/√k",
    ] {
        let mut table = Table::from_text(&format!("*,{formula};*,*"));
        let before = chain_from(&table, 10, &[]).row(0)[1];
        table.add_state().unwrap();
        assert_eq!(chain_from(&table, 10, &[]).row(0)[1], before, "{formula}");
    }
}

#[test]
fn a_removed_state_leaves_its_probabilities_to_the_rest_or_to_staying() {
    let without_last = |table: &mut Table| table.remove_state(2);
    assert_eq!(edited("0.2,0.3,0.5;*,p,q;0,0,1", without_last), "*,0.3;*,p");
    assert_eq!(edited("0,1.01,0;p,0.5,*;0,0,1", without_last), "0,1.01;p,*");
}

#[test]
fn a_new_state_gets_a_name_of_its_own() {
    let mut table = Table::from_text("*,*,*;*,*,*;*,*,*");
    table.remove_state(0).unwrap();
    table.add_state().unwrap();
    assert_eq!(table.names, ["2", "3", "4"]);
}

#[test]
fn a_higher_order_repeats_rows_and_a_lower_one_keeps_the_lasting_contexts() {
    assert_eq!(
        edited("*,a;*,b", |table| table.set_order(2)),
        "*,a;*,b;*,a;*,b"
    );
    assert_eq!(
        edited("*,a;*,b;*,c;*,d", |table| table.set_order(1)),
        "*,a;*,d"
    );
}

#[test]
fn edits_past_a_limit_are_refused_and_change_nothing() {
    let mut largest = gallery::find("lazy").unwrap().table(128);
    assert_eq!(largest.add_state(), Err(ShapeError::TooManyStates(129)));
    let mut smallest = Table::from_text("*,*;*,*");
    assert_eq!(smallest.remove_state(0), Err(ShapeError::TooFewStates));
    assert_eq!(smallest.set_order(9), Err(ShapeError::TooManyContexts(512)));
    assert!(smallest.set_order(0).is_err() && smallest.set_order(usize::MAX).is_err());
    assert_eq!(
        (largest.states(), smallest),
        (128, Table::from_text("*,*;*,*"))
    );
}

#[test]
fn edits_keep_every_gallery_chain_valid() {
    for entry in GALLERY {
        let original = entry.table(entry.default_states);
        let mut table = original.clone();
        table.add_state().unwrap();
        for state in 0..table.states() {
            let mut smaller = table.clone();
            smaller.remove_state(state).unwrap();
            smaller.set_order(2).unwrap();
            assert!(
                evaluate(&smaller, entry.n, entry.letters).is_ok(),
                "{} without {state}",
                entry.key
            );
        }
        table.remove_state(original.states()).unwrap();
        assert_eq!(
            chain_from(&table, entry.n, entry.letters),
            chain_from(&original, entry.n, entry.letters)
        );
    }
}
