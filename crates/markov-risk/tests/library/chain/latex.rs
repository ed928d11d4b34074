//! Cells printed as LaTeX.

use markov_risk::chain::cell_as_latex;

fn latex(cell: &str) -> Option<String> {
    cell_as_latex(cell, |letter| match letter {
        'γ' => r"\gamma".into(),
        _ => letter.into(),
    })
}

#[test]
fn every_spelling_of_a_formula_is_set_as_mathematics() {
    let cases = [
        (" ∗ ", "*"),
        ("1 − γ÷3", r"1-\gamma/3"),
        ("1/n²", "1/n^{2}"),
        ("10⁻⁶", "10^{-6}"),
        ("n**-0.5", "n^{-0.5}"),
        ("1/√n", r"1/\sqrt{n}"),
        ("30%", "30/100"),
        ("2.5E−9", r"2.5\times10^{-9}"),
        (
            "0.99999999999999999999",
            r"9.9999999999999999999\times10^{-1}",
        ),
        ("1/log2 n", r"1/\log_{2}(n)"),
        ("MIN(p,1/ln n)", r"\min(p, 1/\log(n))"),
        ("2×p·q", r"2p\cdot q"),
        ("2*e-3", r"2\cdot e-3"),
        ("p*2", r"p\cdot 2"),
    ];
    for (cell, expected) in cases {
        assert_eq!(latex(cell).unwrap(), expected, "{cell}");
    }
}

#[test]
fn brackets_stand_where_the_meaning_needs_them() {
    let cases = [
        ("[1-p]/{2}", "(1-p)/2"),
        ("1-(p-q)", "1-(p-q)"),
        ("(1-p)-q", "1-p-q"),
        ("p*(1-p)", "p(1-p)"),
        ("1/2*p", "(1/2)p"),
        ("1/(2n)", "1/(2n)"),
        ("1/(p/q)", "1/(p/q)"),
        ("p/2e9", r"p/(2\times10^{9})"),
        ("(p^2)^3", "(p^{2})^{3}"),
        ("2^-2^2", "2^{-2^{2}}"),
        ("(-p)^2", "(-p)^{2}"),
        ("1--p", "1-(-p)"),
        ("1/log(n)^2", r"1/(\log(n))^{2}"),
    ];
    for (cell, expected) in cases {
        assert_eq!(latex(cell).unwrap(), expected, "{cell}");
    }
}

#[test]
fn text_that_is_no_formula_has_no_latex() {
    for cell in ["", r"\input x", "1/2n", "(p"] {
        assert_eq!(latex(cell), None, "{cell}");
    }
}
