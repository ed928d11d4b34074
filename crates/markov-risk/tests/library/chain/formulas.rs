//! What formulas mean.

use markov_risk::chain::{Chain, Letters, MAX_LENGTH, Table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use test_support::AsText;
use test_support::{assert_close, chain_of};

use super::{chain_from, evaluate, small_chains};

fn value(formula: &str, n: u64) -> f64 {
    let table = Table::numbered(vec![vec![formula.into(), "*".into()]; 2]);
    chain_from(&table, n, &[('p', 0.3), ('γ', 0.02), ('e', 0.25)]).row(0)[0]
}

#[test]
fn formulas_are_read_as_people_type_them() {
    let cases = [
        (" 1 − 2 / n ", 0.98),
        ("2p", 0.6),
        ("2 p q", 0.06),
        ("pq", 0.03),
        ("3γ", 0.06),
        ("p(1-p)", 0.21),
        ("(1-p)(1+p)", 0.91),
        ("2×p·q", 0.06),
        ("1÷k", 0.5),
        ("30%", 0.3),
        ("30 %", 0.3),
        (".5", 0.5),
        ("1.", 1.0),
        ("1e-6", 1e-6),
        ("1E−6", 1e-6),
        ("2e", 0.5),
        ("2e-p", 0.2),
        ("e^2", 0.0625),
        ("n^-0.5", 0.1),
        ("n**-1", 0.01),
        ("10^{-6}", 1e-6),
        ("10⁻⁶", 1e-6),
        ("1/n²", 1e-4),
        ("1/sqrt(n)", 0.1),
        ("1/√n", 0.1),
        ("1/log10(n)", 0.5),
        ("1/log2(16)", 0.25),
        ("2^-2^2", 0.0625),
        ("1-p^2", 0.91),
        ("-p^2+1", 0.91),
        ("1/2/5", 0.1),
        ("1-p-p", 0.4),
        ("1/2*p", 0.15),
        ("(-0.5)^2", 0.25),
        ("(-1)^(n^3)", 1.0),
        ("0^n", 0.0),
        ("max(p, 1/n)", 0.3),
        ("MIN(p,1/n,0.5)", 0.01),
        ("p^2q", 0.009),
    ];
    for (formula, expected) in cases {
        assert_eq!(value(formula, 100), expected, "{formula}");
    }
}

#[test]
fn logarithms_are_natural() {
    let log = 100f64.ln();
    let cases = [
        ("1/log(n)", 1.0 / log),
        ("1/ln n", 1.0 / log),
        ("1/loglog n", 1.0 / log.ln()),
        ("1/log(n)^2", 1.0 / (log * log)),
        ("1/(nlog(n))", 0.01 / log),
        ("exp(-p)", (-0.3f64).exp()),
    ];
    for (formula, expected) in cases {
        assert_close(value(formula, 100), expected, 1e-15, formula);
    }
}

#[test]
fn numbers_near_one_keep_the_digits_of_their_distance_from_it() {
    assert_eq!(chain_of("1-3/n,*;*,1", MAX_LENGTH, &[]).row(0)[1], 3e-15);
    let cases = [
        ("1-exp(-1/n)", 1e-15),
        ("log(1+1/n)", 1e-15),
        ("1-sqrt(1-2/n)", 1e-15),
        ("2^(1/n)-1", 2f64.ln() * 1e-15),
        ("(1-1/n)^n", (-1f64).exp()),
    ];
    for (formula, expected) in cases {
        assert_close(value(formula, MAX_LENGTH), expected, 2e-15, formula);
    }
}

#[test]
fn decimals_that_sum_to_one_leave_no_rest() {
    let chain = chain_of(
        "0.7,0.2,0.1,*;p,0.7,*,0;1/3,2/3,*,*;0.1,*,*,*",
        10,
        &[('p', 0.3)],
    );
    let expected = [
        [0.7, 0.2, 0.1, 0.0],
        [0.3, 0.7, 0.0, 0.0],
        [1.0 / 3.0, 2.0 / 3.0, 0.0, 0.0],
        [0.1, 0.3, 0.3, 0.3],
    ];
    assert_eq!(chain, Chain::from_rows(&expected).unwrap());
}

#[test]
fn one_parsed_table_follows_both_n_and_its_sliders() {
    let formulas = Table::from_text("*,p/n;p,*").parse().unwrap();
    assert!(formulas.depends_on_n());
    for (n, p) in [(2, 0.5), (4, 0.5), (4, 0.25), (2, 0.5)] {
        let chain = formulas
            .evaluate(n, &Letters::from_iter([('p', p)]))
            .unwrap()
            .chain;
        assert_eq!([chain.row(0)[1], chain.row(1)[0]], [p / n as f64, p]);
    }
    assert!(
        !Table::from_text("*,min(p,1/ln(9));1/k,*")
            .parse()
            .unwrap()
            .depends_on_n()
    );
}

#[test]
fn sliders_are_found_in_order_even_among_wrong_cells() {
    let table = Table::from_text("q/n,1e-6,exp(-e);(p+,1/k,alpha;γq");
    assert_eq!(table.letters(), ['q', 'e', 'p', 'γ']);
}

#[test]
fn text_is_cut_at_every_comma_but_those_of_a_choice() {
    let table = Table::from_text(" max(p,1/n), (0,5) ; q ,*; ");
    assert_eq!(table.cells, [&["max(p,1/n)", "(0", "5)"][..], &["q", "*"]]);
}

#[test]
fn contexts_are_named_oldest_symbol_first() {
    let mut table = Table::from_text("*,*;*,*;*,*;*,*");
    assert_eq!(
        (table.order(), table.context_name(1)),
        (Some(2), "12".into())
    );
    table.names = vec!["dry".into(), "wet".into()];
    assert_eq!(table.context_name(2), "wet dry");
}

#[test]
fn a_chain_survives_its_table_with_every_digit() {
    for chain in small_chains() {
        let text = Table::from_chain(&chain).to_text();
        let evaluated = evaluate(&Table::from_text(&text), 10, &[]).unwrap();
        assert_eq!(evaluated.chain, chain);
        assert!(evaluated.notices.is_empty());
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_text_gives_a_chain_or_problems_that_can_be_acted_on(text in "(\\PC|[,;*(0-9]){0,30}") {
        check_any(&Table::from_text(&text));
    }

    #[test]
    fn any_formula_gives_a_chain_or_problems_that_can_be_acted_on(
        cell in "([0-9]{1,3}|[-+*/^().,%npke²⁻ ]|log|exp|sqrt|max\\(|\\^-|1/){1,12}",
    ) {
        check_any(&Table::numbered(vec![vec![cell.clone(), "*".into()], vec![cell, "0.5".into()]]));
    }


}

fn check_any(table: &Table) {
    for n in [2, MAX_LENGTH] {
        for problem in evaluate(table, n, &[]).err().unwrap_or_default() {
            assert!(problem.message.ends_with('.'), "{}", problem.message);
            for repair in problem.repairs {
                assert_ne!(&repair.apply(table).unwrap(), table, "{}", repair.label());
            }
        }
    }
    let mut edited = table.clone();
    for edit in [
        Table::add_state,
        |table: &mut Table| table.remove_state(0),
        |table: &mut Table| table.set_order(2),
    ] {
        assert_eq!(edit(&mut edited).is_ok(), table.order().is_some());
    }
}
