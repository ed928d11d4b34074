//! Prints a parsed formula as LaTeX, so that every spelling of it is set alike.

use super::expression::{Expression, Function, Operator};
use super::number::Number;
use super::{REST, is_rest, parse, write};

/// A cell for LaTeX's math mode, or `None` if it is neither a formula nor `*`. The result is ASCII
/// but for the sliders' letters, which `letter` spells.
///
/// ```
/// use markov_risk::chain::cell_as_latex;
///
/// let letter = |letter| match letter {
///     'γ' => r"\gamma".to_owned(),
///     _ => letter.to_string(),
/// };
/// assert_eq!(cell_as_latex("γ − 1÷n²", letter).unwrap(), r"\gamma-1/n^{2}");
/// ```
pub fn cell_as_latex(cell: &str, letter: impl Fn(char) -> String) -> Option<String> {
    if is_rest(cell) {
        return Some(REST.into());
    }
    Some(print(&parse(cell).ok()?, &letter)?.latex)
}

/// How tightly a printed formula holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    /// Looser than a product, because `1/2n` can be read in two ways.
    Quotient,
    Product,
    Power,
    Atom,
}

struct Printed {
    latex: String,
    binding: Binding,
}

impl Printed {
    fn new(binding: Binding, latex: String) -> Self {
        Self { latex, binding }
    }

    /// As an operand that must bind at least as tightly as `needed`.
    fn operand(&self, needed: Binding) -> String {
        if self.binding < needed {
            format!("({})", self.latex)
        } else {
            self.latex.clone()
        }
    }

    /// As an operand after an operator, where a minus sign needs brackets too.
    fn later_operand(&self, needed: Binding) -> String {
        let is_negated = self.latex.starts_with('-');
        self.operand(if is_negated { Binding::Atom } else { needed })
    }
}

fn print(formula: &Expression, letter: &impl Fn(char) -> String) -> Option<Printed> {
    Some(match formula {
        Expression::Decimal(text) => number(&Number::from_decimal(text).ok()?),
        Expression::Whole(whole) => Printed::new(Binding::Atom, whole.to_string()),
        Expression::Letter(symbol) => Printed::new(Binding::Atom, letter(*symbol)),
        Expression::Unary(function, argument) => call(*function, &print(argument, letter)?),
        Expression::Binary(operator, sides) => {
            let [left, right] = sides.each_ref().map(|side| print(side, letter));
            operation(*operator, &left?, &right?)
        }
    })
}

fn number(value: &Number) -> Printed {
    let decimal = write::literal(value);
    // As it stands, `1e-9` would be set like e minus 9.
    match decimal.split_once('e') {
        Some((digits, power)) => {
            Printed::new(Binding::Product, format!(r"{digits}\times10^{{{power}}}"))
        }
        None => Printed::new(Binding::Atom, decimal),
    }
}

fn call(function: Function, argument: &Printed) -> Printed {
    let named = |name| Printed::new(Binding::Power, format!(r"\{name}({})", argument.latex));
    match function {
        Function::Negate => Printed::new(
            Binding::Product,
            format!("-{}", argument.later_operand(Binding::Power)),
        ),
        Function::Sqrt => Printed::new(Binding::Power, format!(r"\sqrt{{{}}}", argument.latex)),
        Function::Ln => named("log"),
        Function::Log2 => named("log_{2}"),
        Function::Log10 => named("log_{10}"),
        Function::Exp => named("exp"),
    }
}

fn operation(operator: Operator, left: &Printed, right: &Printed) -> Printed {
    use Binding::{Atom, Power, Product, Quotient, Sum};
    let infix = |binding, sign, needed| {
        let (left, right) = (left.operand(binding), right.later_operand(needed));
        Printed::new(binding, format!("{left}{sign}{right}"))
    };
    let choice = |name| Printed::new(Power, format!(r"\{name}({}, {})", left.latex, right.latex));
    match operator {
        Operator::Plus => infix(Sum, "+", Quotient),
        Operator::Minus => infix(Sum, "-", Quotient),
        Operator::Over => infix(Quotient, "/", Power),
        Operator::Times if needs_dot(left, right) => infix(Product, r"\cdot ", Power),
        Operator::Times => infix(Product, "", Power),
        Operator::Power => {
            Printed::new(Power, format!("{}^{{{}}}", left.operand(Atom), right.latex))
        }
        Operator::Min => choice("min"),
        Operator::Max => choice("max"),
    }
}

/// `2n` and `p(1-p)` read well with no sign. Other factors could run together into a number, such
/// as `2e-3`, or into a word.
fn needs_dot(left: &Printed, right: &Printed) -> bool {
    let right = right.later_operand(Binding::Power);
    let is_multiple = left.latex.ends_with(|last: char| last.is_ascii_digit())
        && !right.starts_with(|first: char| first.is_ascii_digit() || "eE".contains(first));
    !is_multiple && !right.starts_with('(')
}
