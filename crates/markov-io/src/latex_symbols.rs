//! LaTeX's commands for single characters, which the reader and the writer share.

/// The first entry for a command is read, and the first for a character is written.
pub const LATEX_SYMBOLS: &[(&str, char)] = &[
    ("ast", '*'),
    ("textbackslash", '\\'),
    ("textasciitilde", '~'),
    ("textasciicircum", '^'),
    ("textless", '<'),
    ("textgreater", '>'),
    ("textbar", '|'),
    ("times", '×'),
    ("cdot", '·'),
    ("alpha", 'α'),
    ("beta", 'β'),
    ("gamma", 'γ'),
    ("delta", 'δ'),
    ("varepsilon", 'ε'),
    ("epsilon", 'ε'),
    ("zeta", 'ζ'),
    ("eta", 'η'),
    ("theta", 'θ'),
    ("iota", 'ι'),
    ("kappa", 'κ'),
    ("lambda", 'λ'),
    ("mu", 'μ'),
    ("nu", 'ν'),
    ("xi", 'ξ'),
    ("pi", 'π'),
    ("rho", 'ρ'),
    ("sigma", 'σ'),
    ("tau", 'τ'),
    ("upsilon", 'υ'),
    ("phi", 'φ'),
    ("chi", 'χ'),
    ("psi", 'ψ'),
    ("omega", 'ω'),
    ("varsigma", 'ς'),
    ("vartheta", 'ϑ'),
    ("varphi", 'φ'),
    ("phi", 'ϕ'),
    ("epsilon", 'ϵ'),
    ("varrho", 'ϱ'),
    ("varpi", 'ϖ'),
    ("Gamma", 'Γ'),
    ("Delta", 'Δ'),
    ("Theta", 'Θ'),
    ("Lambda", 'Λ'),
    ("Xi", 'Ξ'),
    ("Pi", 'Π'),
    ("Sigma", 'Σ'),
    ("Upsilon", 'Υ'),
    ("Phi", 'Φ'),
    ("Psi", 'Ψ'),
    ("Omega", 'Ω'),
    ("ell", 'ℓ'),
    ("div", '÷'),
    ("pm", '±'),
    ("surd", '√'),
    ("leq", '≤'),
    ("geq", '≥'),
    ("neq", '≠'),
    ("approx", '≈'),
    ("infty", '∞'),
    ("emptyset", '∅'),
    ("partial", '∂'),
    ("leftarrow", '←'),
    ("rightarrow", '→'),
    ("uparrow", '↑'),
    ("downarrow", '↓'),
    ("leftrightarrow", '↔'),
    ("textvisiblespace", '␣'),
];

/// Lowered and raised characters, and those that they are small forms of.
const SCRIPTS: [(char, &str, &str); 2] = [
    (
        '_',
        "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
        "0123456789+-=()aehijklmnoprstuvx",
    ),
    ('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵀ", "0123456789+-=()inT"),
];

/// Each lowered or raised character with its LaTeX, such as `{}_{1}` for ₁.
pub fn scripts() -> impl Iterator<Item = (char, String)> {
    SCRIPTS.into_iter().flat_map(|(mark, small, usual)| {
        let latex = usual
            .chars()
            .map(move |base| format!("{{}}{mark}{{{base}}}"));
        small.chars().zip(latex)
    })
}
