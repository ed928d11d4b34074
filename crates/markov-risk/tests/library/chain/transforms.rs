//! One-click changes, by the chains that they give and by the text that they write.

use itertools::iproduct;
use markov_risk::chain::gallery::{GALLERY, find};
use markov_risk::chain::spectrum::Spectrum;
use markov_risk::chain::structure::{Classes, stationary_distribution};
use markov_risk::chain::transform::{self, Transform, TransformError, Transformed};
use markov_risk::chain::{Letters, Table};
use test_support::AsText;
use test_support::assert_close;

use super::{chain_from, evaluate, small_chains};

#[test]
fn changes_keep_formulas_readable() {
    let changed = |change: fn(&Table) -> Transformed, text| {
        change(&Table::from_text(text)).unwrap().to_text()
    };
    assert_eq!(
        changed(transform::rescale_rows, "p,1-q;0,0"),
        "p/(p + 1-q),(1-q)/(p + 1-q);0,0"
    );
    assert_eq!(changed(transform::transpose, "*,p;q,*"), "*,q;p,*");
    assert_eq!(
        changed(transform::make_lazy, "*,1-p;0.3,0.7"),
        "*,(1-p)/2;0.15,0.85"
    );
    assert_eq!(
        changed(transform::embed_beside_sticky, "*,p;1,0"),
        "*,1/(2n),1/(2n);1/n,*,p*(1-1/n);1/n,1-1/n,0"
    );
}

#[test]
fn a_lazy_chain_is_the_mean_of_the_chain_and_staying_put() {
    for entry in GALLERY {
        let table = entry.table(entry.default_states);
        let [chain, lazy] = [&table, &transform::make_lazy(&table).unwrap()]
            .map(|table| chain_from(table, entry.n, entry.letters));
        for (context, next) in iproduct!(0..chain.contexts(), 0..chain.states()) {
            let stays = f64::from(next == context % chain.states());
            assert_close(
                lazy.row(context)[next],
                (chain.row(context)[next] + stays) / 2.0,
                1e-15,
                entry.key,
            );
        }
    }
}

#[test]
fn an_embedded_chain_is_the_inner_matrix_of_44() {
    for entry in GALLERY {
        let table = entry.table(entry.default_states);
        let Ok(embedded) = transform::embed_beside_sticky(&table) else {
            assert!(table.order() > Some(1));
            continue;
        };
        let [inner, outer] = [&table, &embedded].map(|table| chain_from(table, 100, entry.letters));
        assert_close(stationary_distribution(&outer)[0], 0.5, 1e-14, entry.key);
        for (from, to) in iproduct!(0..inner.states(), 0..inner.states()) {
            assert_close(
                outer.row(from + 1)[to + 1],
                0.99 * inner.row(from)[to],
                1e-15,
                entry.key,
            );
        }
    }
}

#[test]
fn embedding_keeps_names_and_the_value_of_k() {
    let table = Table {
        names: vec!["sticky".into(), "wet".into()],
        ..Table::from_text("1/k,1/k;1/k,1/k")
    };
    let embedded = transform::embed_beside_sticky(&table).unwrap();
    assert_eq!(embedded.names, ["sticky 2", "sticky", "wet"]);
    assert_eq!(chain_from(&embedded, 10, &[]).row(1), [0.1, 0.45, 0.45]);
}

#[test]
fn a_random_chain_follows_its_seed_and_has_no_zero() {
    for states in [2, 10, 11, 128] {
        let draw =
            |seed| transform::draw_random(&find("lazy").unwrap().table(states), seed).unwrap();
        assert!(draw(1) == draw(1) && draw(1) != draw(2));
        assert!(
            chain_from(&draw(1), 10, &[])
                .rows()
                .flatten()
                .all(|&probability| probability > 0.0)
        );
    }
}

#[test]
fn a_change_that_would_pass_a_limit_is_refused() {
    let long = "p*".repeat(99) + "p";
    assert_eq!(
        transform::make_lazy(&Table::from_text(&format!("*,p;{long},*"))),
        Err(TransformError::TooLong("2".into()))
    );
    let refusal = transform::embed_beside_sticky(&find("lazy").unwrap().table(128)).unwrap_err();
    assert!(refusal.to_string().contains("limit is 128"));
}

#[test]
fn making_a_chain_reversible_keeps_its_distribution() {
    for chain in small_chains() {
        if !Classes::of(&chain).is_irreducible() {
            continue;
        }
        let reversible = chain_from(
            &transform::make_reversible(&Table::from_chain(&chain), &chain),
            10,
            &[],
        );
        assert!(Spectrum::of(&reversible).reversible);
        // Averaging with the reversal keeps the distribution of one symbol at any order.
        let symbol_distribution = |chain| {
            let distribution = stationary_distribution(chain);
            (0..chain.states()).map(move |symbol| {
                distribution
                    .iter()
                    .skip(symbol)
                    .step_by(chain.states())
                    .sum::<f64>()
            })
        };
        symbol_distribution(&chain)
            .zip(symbol_distribution(&reversible))
            .for_each(|(before, after)| assert_close(after, before, 1e-12, &chain));
    }
}

#[test]
fn making_a_table_lazy_never_makes_a_chain_of_one_that_is_none() {
    let lazy = |text| Transform::MakeLazy.apply(&Table::from_text(text), 10, &Letters::new());
    for text in ["0.5,0.9;1,0", "*,1.6;1,0", "*,20p;1,0"] {
        assert!(
            lazy(text).unwrap_err().to_string().starts_with("Row 1"),
            "{text}"
        );
    }
    // This row is a distribution only while p stays at 0.1.
    assert!(evaluate(&lazy("p,0.9;1,0").unwrap(), 10, &[('p', 0.6)]).is_err());
    assert_eq!(
        lazy("0.51,0.51;1,0").unwrap().to_text(),
        "0.75,0.25;0.5,0.5"
    );
}

#[test]
fn making_a_chain_reversible_writes_no_rounding_noise() {
    // The columns sum to 1 too, so π is uniform and the result is (M + Mᵀ)/2.
    let table = Table::from_text("0.4,0.5,0.1;0.1,0.4,0.5;0.5,0.1,0.4");
    let reversible = Transform::MakeReversible.apply(&table, 10, &Letters::new());
    assert_eq!(
        reversible.unwrap().to_text(),
        "0.4,0.3,0.3;0.3,0.4,0.3;0.3,0.3,0.4"
    );
}
