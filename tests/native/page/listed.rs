//! What someone who adds an estimator or a gallery chain may forget, and the compiler cannot see.

use markov_risk::chain::gallery::GALLERY;
use markov_risk::estimator::EstimatorKind;

#[test]
fn every_kind_of_estimator_is_in_the_list_of_all() {
    // postcard numbers an enum's variants from 0, and refuses a number past the last.
    let declared = (0..).map_while(|number| postcard::from_bytes(&[number]).ok());
    let declared: Vec<EstimatorKind> = declared.collect();
    assert_eq!(declared, EstimatorKind::ALL);
}

#[test]
fn the_manual_names_every_estimator_and_gallery_chain() {
    let names = |page: &str, key| page.contains(&format!("`{key}`"));
    for key in EstimatorKind::ALL.map(EstimatorKind::key) {
        let page = include_str!("../../../docs/links.md");
        assert!(names(page, key), "docs/links.md lacks `{key}`");
    }
    for key in GALLERY.iter().map(|entry| entry.key) {
        let page = include_str!("../../../docs/formulas.md");
        assert!(names(page, key), "docs/formulas.md lacks `{key}`");
    }
}
