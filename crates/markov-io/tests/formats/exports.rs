//! What the exports write, and that it is read back.

use itertools::Itertools;
use markov_io::export::{DataTable, Datum, MatrixFormat, TrajectoryCsv};
use markov_risk::chain::{Letters, Table, gallery};
use test_support::chain_of;

use super::{matrix, sequences};

pub const AWKWARD_NAMES: [&str; 32] = [
    "=1+1",
    "-1",
    "@home",
    "+",
    "'",
    "'quoted'",
    "say \"hi\"",
    "a,b",
    "a;b",
    "a b",
    " a",
    "a",
    "A",
    "NA",
    "?",
    "1",
    "1.0",
    "0.5",
    "*",
    "Total",
    "step",
    "# x",
    "\\end{array}",
    "50% & more_",
    "$x^2$",
    "<b>",
    "[1]",
    "α ε",
    "雨",
    "S₁₀",
    "Δ≥2⁻¹",
    "...",
];

pub fn named(names: &[impl ToString], text: &str) -> Table {
    Table {
        names: names.iter().map(ToString::to_string).collect(),
        ..Table::from_text(text)
    }
}

#[track_caller]
pub fn assert_matrix_returns(table: &Table) {
    for format in MatrixFormat::ALL {
        let text = format.formulas(table);
        assert_eq!(&matrix(&text), table, "{text}");
    }
}

#[track_caller]
pub fn assert_trajectory_returns(names: &[String], path: &[u8]) {
    let mut csv = TrajectoryCsv::new(names);
    let text: String = path.chunks(2).map(|stretch| csv.lines(stretch)).collect();
    let data = sequences(&text);
    let spelled = |names: &[String], path: &[u8]| {
        path.iter()
            .map(|&symbol| names.get(usize::from(symbol)).cloned())
            .collect_vec()
    };
    assert_eq!(
        spelled(&data.states, &data.symbols),
        spelled(names, path),
        "{text}"
    );
}

#[test]
fn each_format_is_written_in_its_own_syntax() {
    let table = named(&["=a", "b_\"2"], "1/4,0.75;1e-9,1");
    assert_eq!(
        MatrixFormat::ALL.map(|format| format.formulas(&table)),
        [
            r#"\begin{array}{c|cc}
  & \text{=a} & \text{b\_"2} \\
  \hline
  \text{=a} & 1/4 & 0.75 \\
  \text{b\_"2} & 1\times10^{-9} & 1
\end{array}
"#,
            r#"import numpy as np

states = ["=a", "b_\"2"]
P = np.array([
    [1/4, 0.75],
    [1e-9, 1],
])
"#,
            r#"P <- matrix(
  c(
    1/4, 0.75,
    1e-9, 1
  ),
  nrow = 2, byrow = TRUE,
  dimnames = list(c("=a", "b_\"2"), c("=a", "b_\"2"))
)
"#,
            "\"\",\"'=a\",\"b_\"\"2\"\n\"'=a\",\"1/4\",0.75\n\"b_\"\"2\",1e-9,1\n",
        ]
    );
}

#[test]
fn latex_sets_roots_and_powers_of_ten_as_mathematics() {
    let table = named(&["a", "b"], "*,sqrt(p/(1+p))/9;p/2e30,*");
    let latex = MatrixFormat::Latex.formulas(&table);
    assert!(latex.contains(r"& \sqrt{p/(1+p)}/9 "), "{latex}");
    assert!(latex.contains(r"& p/(2\times10^{30}) &"), "{latex}");
    assert_eq!(
        matrix(&latex).cells,
        [["*", "sqrt(p/(1+p))/9"], ["p/(2×10^30)", "*"]]
    );
}

#[test]
fn latex_spells_typographic_signs_and_names_in_ascii() {
    let table = named(&["S₁", "Δ→"], "1 − 1÷n²,1/n²;√γ × 10⁻⁶,∗");
    assert_eq!(
        MatrixFormat::Latex.formulas(&table),
        r"\begin{array}{c|cc}
  & \text{S${}_{1}$} & \text{$\Delta$$\rightarrow$} \\
  \hline
  \text{S${}_{1}$} & 1-1/n^{2} & 1/n^{2} \\
  \text{$\Delta$$\rightarrow$} & \sqrt{\gamma}\cdot 10^{-6} & *
\end{array}
"
    );
}

#[test]
fn latex_has_ascii_for_every_greek_letter() {
    for letter in ('Α'..='Ω').chain('α'..='ω').filter(|it| it.is_alphabetic()) {
        let table = named(&[letter, 'b'], &format!("*,{letter};1,0"));
        assert!(MatrixFormat::Latex.formulas(&table).is_ascii(), "{letter}");
    }
}

#[test]
fn a_cell_never_becomes_code() {
    let table = named(&["a", "b"], "exit(),*;\\input x,1");
    assert!(
        MatrixFormat::NumPy
            .formulas(&table)
            .contains(r#"["exit()", "*"]"#)
    );
    assert!(!MatrixFormat::Latex.formulas(&table).contains("\\input"));
}

#[test]
fn chart_data_keeps_its_digits_and_marks_text_that_a_spreadsheet_would_run() {
    let rows = [
        [
            Datum::Text("=A1".into()),
            Datum::Number(0.1 + 0.2),
            Datum::Blank,
        ],
        [
            Datum::Text("a,b".into()),
            Datum::Number(-3e-15),
            Datum::Number(f64::INFINITY),
        ],
    ];
    assert_eq!(
        DataTable::new(&["name", "-x", "se"], rows.map(Vec::from)).to_csv(),
        "\"name\",\"'-x\",\"se\"\n\"'=A1\",0.30000000000000004,\n\"a,b\",-3e-15,Inf\n"
    );
}

#[test]
fn awkward_names_return_from_every_export() {
    for names in AWKWARD_NAMES.iter().permutations(2) {
        for text in ["0.25,0.75;0.5,0.5", "0,1;0,1", "p,q;q,p", "*,a;*,p;b,*;p,*"] {
            assert_matrix_returns(&named(&names, text));
        }
        let names = names.iter().map(ToString::to_string).collect_vec();
        for path in [&[0, 1][..], &[0, 0, 0], &[0, 1, 1, 1], &[1, 0, 1, 0, 0]] {
            assert_trajectory_returns(&names, path);
        }
    }
}

#[test]
fn formulas_return_as_the_same_chain() {
    let powers = Table::from_text("*,n^-0.5;2^(-1/p)/log(n),*");
    let signs = Table::from_text("1 − 1÷n²,1/n²;√Δ × 10⁻⁶/log2(n),∗");
    let greek = Table::from_text("1 - ε,ε;max(ε, 1/n) * γ^2,*");
    let at_1000 = |table: &Table| {
        table
            .parse()
            .unwrap()
            .evaluate(1000, &Letters::new())
            .map(|evaluated| evaluated.chain)
            .ok()
    };
    for table in gallery::GALLERY
        .iter()
        .map(|entry| entry.table(entry.default_states))
        .chain([powers, signs, greek])
    {
        for format in MatrixFormat::ALL {
            let text = format.formulas(&table);
            let returned = matrix(&text);
            assert_eq!(
                (&returned.names, at_1000(&returned)),
                (&table.names, at_1000(&table)),
                "{text}"
            );
        }
    }
}

#[test]
fn values_return_with_every_digit() {
    let chain = chain_of("*,1/n,1/3;1/7,*,1e-300;0,1,0", 1_000_000_000_000_000, &[]);
    let names = ["x", "y", "z"].map(String::from);
    for format in MatrixFormat::ALL {
        let cells = matrix(&format.values(&names, &chain)).cells.concat();
        let values = cells.iter().map(|cell| cell.parse::<f64>().unwrap());
        assert!(values.eq(chain.rows().flatten().copied()), "{format:?}");
    }
}

#[test]
fn a_csv_file_has_a_byte_order_mark_if_and_only_if_it_is_not_ascii() {
    for (name, is_marked) in [("add-½", true), ("add-one", false)] {
        let table = named(&[name, "b"], "0.5,0.5;0,1");
        let mut trajectory = TrajectoryCsv::new(&table.names);
        for file in [
            MatrixFormat::Csv.formulas(&table),
            trajectory.lines(&[1, 1]) + &trajectory.lines(&[0]),
            DataTable::new(&["name"], [vec![name.into()]]).to_csv(),
        ] {
            let marks = file.match_indices('\u{feff}').map(|(at, _)| at);
            assert!(marks.eq(is_marked.then_some(0)), "{file:?}");
        }
        assert_matrix_returns(&table);
        assert_trajectory_returns(&table.names, &[1, 1, 0]);
    }
}
