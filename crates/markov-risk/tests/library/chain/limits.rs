//! The largest and costliest tables that the limits allow.

use itertools::Itertools;
use markov_risk::chain::transform::{self, TransformError};
use markov_risk::chain::{Letters, MAX_LENGTH, MAX_SLIDERS, MAX_STATES, Place, Table};
use test_support::assert_close;

use super::{chain_from, evaluate};

const CELLS: usize = MAX_STATES * MAX_STATES;

/// `*` on the diagonal. Each other cell is made from its index in the table.
fn largest(cell: impl Fn(usize) -> String) -> Table {
    let cell = |row, column| match row == column {
        true => "*".into(),
        false => cell(row * MAX_STATES + column),
    };
    let row = |row| (0..MAX_STATES).map(|column| cell(row, column)).collect();
    Table::numbered((0..MAX_STATES).map(row).collect())
}

fn primes(count: usize) -> Vec<u32> {
    let is_prime = |&number: &u32| (2..=number.isqrt()).all(|factor| number % factor != 0);
    (131..).filter(is_prime).take(count).collect()
}

#[track_caller]
fn assert_cells(table: &Table, n: u64, p: f64, expected: impl Fn(usize) -> f64) {
    let chain = chain_from(table, n, &[('p', p)]);
    for (row, probabilities) in chain.rows().enumerate() {
        let others = (0..MAX_STATES).filter(|&column| column != row);
        let mut rest = 1.0;
        for column in others {
            let expected = expected(row * MAX_STATES + column);
            assert_close(probabilities[column], expected, 1e-13, (row, column));
            rest -= expected;
        }
        assert_close(probabilities[row], rest, 1e-12, row);
    }
}

#[test]
fn ordinary_tables_of_the_largest_size_are_exact() {
    let chain = chain_from(&largest(|_| "p/128".into()), 10, &[('p', 0.1)]);
    assert_eq!(chain.row(0)[..2], [0.90078125, 0.00078125]);
    // Floating point would keep one digit of these rests.
    let chain = chain_from(&largest(|_| "(1-3/n)/127".into()), MAX_LENGTH, &[]);
    assert_eq!(chain.row(127)[127], 3e-15);
    let chain = chain_from(&largest(|_| "exp(-3/n)/127".into()), MAX_LENGTH, &[]);
    assert_close(chain.row(127)[127], 3e-15, 1e-14, "the rest");
}

#[test]
fn high_powers_of_unlike_primes_keep_thirteen_digits() {
    for terms in [1, 4, 14] {
        let primes = primes(terms * CELLS);
        let own = |cell: usize| primes[terms * cell..][..terms].iter();
        let table = largest(|cell| own(cell).map(|q| format!("1/{q}^20")).join("+"));
        assert_cells(&table, 10, 0.1, |cell| {
            own(cell).map(|&q| f64::from(q).powi(-20)).sum()
        });
    }
}

#[test]
fn full_cells_of_letters_and_logarithms_keep_thirteen_digits() {
    let own = |cell: usize| (0..9).map(move |term| 9 * cell + term + 2);
    let table = largest(|cell| {
        own(cell)
            .map(|q| format!("p*ln({q})/(n+{})", q % 97))
            .join("+")
    });
    for p in [0.0, 0.3] {
        let term = |q: usize| p * (q as f64).ln() / (1e6 + (q % 97) as f64);
        assert_cells(&table, 1_000_000, p, |cell| own(cell).map(term).sum());
    }
}

#[test]
fn a_cell_that_cancels_stays_right_in_a_rounded_row() {
    let mut table = largest(|cell| format!("1/{}^20", cell + 2));
    table.cells[0][1] = "1-exp(-1/n)".into();
    assert_close(
        chain_from(&table, MAX_LENGTH, &[]).row(0)[1],
        1e-15,
        2e-15,
        "the cell",
    );
}

#[test]
fn what_neither_arithmetic_can_settle_is_refused_with_the_limit() {
    let cancelling = largest(|cell| format!("(1+1/{}^20)^3-1", cell + 200));
    let mut tiny_rest = largest(|cell| format!("1/{}^20", cell + 200));
    tiny_rest.cells[0][1] = "1-1/n".into();
    for table in [cancelling, tiny_rest] {
        let first = &evaluate(&table, MAX_LENGTH, &[]).unwrap_err()[0];
        assert!(matches!(first.place, Place::Cell(0, _)), "{first:?}");
        assert!(
            first
                .message
                .contains("limit on one row’s exact arithmetic"),
            "{first:?}"
        );
    }
}

#[test]
fn a_small_table_keeps_a_rest_of_any_size() {
    let chain = chain_from(&Table::from_text("1-1/n^20,*;1-1e-300,*"), MAX_LENGTH, &[]);
    assert_eq!([chain.row(0)[1], chain.row(1)[1]], [1e-300; 2]);
}

#[test]
fn more_letters_than_the_limit_are_refused() {
    let letters = ('Ѐ'..='ҁ').collect_vec();
    let table = largest(|cell| format!("{}/200", letters[cell % letters.len()]));
    assert_eq!(table.letters().len(), MAX_SLIDERS);
    assert!(
        table.parse().unwrap_err()[0]
            .message
            .contains("limit of 100 sliders")
    );
}

#[test]
fn rescaling_stops_at_the_first_row_whose_sum_fits_no_cell() {
    let mut table = largest(|cell| format!("{}p/{cell}", "p*".repeat(90)));
    table.cells[5][5] = "0".into();
    assert_eq!(
        transform::rescale_rows(&table),
        Err(TransformError::TooLong("6".into()))
    );
}

#[test]
fn a_row_of_costly_cells_can_still_make_room() {
    let mut table = largest(|cell| format!("1/{}^20", cell + 2));
    table.cells[0][..2].fill("0.5".into());
    table.make_room(0, 1, 10, &Letters::new());
    assert_eq!(table.cell(0, 0), "*");
}
