//! The grammar of a formula, from the loosest rule to the tightest:
//!
//! ```text
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/") signed | power)*
//! signed  = ("+" | "-")* power
//! power   = atom ("%" | superscript)? ("^" signed)?
//! atom    = decimal | letter | "(" sum ")" | function (atom | power) | choice "(" sum ("," sum)+ ")"
//! ```

use thiserror::Error;

use super::MAX_FORMULA_CHARS;
use super::expression::{Expression, Function, Operator};
use super::token::{Kind, Token, tokens};

/// Why a text is no formula. Each message ends a sentence about a cell.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum SyntaxError {
    #[error("is empty")]
    Empty,
    #[error("is longer than the limit of {MAX_FORMULA_CHARS} characters")]
    TooLong,
    #[error("has “{0}”, which is no number, single letter or known function")]
    Unknown(String),
    #[error("has “{0}” where a number or a letter should be")]
    NeedsValue(String),
    #[error("needs +, −, × or / before “{0}”")]
    NeedsOperator(String),
    #[error("ends where a number or a letter should follow")]
    Unfinished,
    #[error("has a bracket that is never closed")]
    Unclosed,
    #[error("closes a bracket that was never opened")]
    Unopened,
    #[error("has a comma, but decimals take a point")]
    Comma,
    #[error("needs two values in brackets after min or max, as in max(p, 1/n)")]
    NeedsChoices,
    #[error("could mean {} or {}", .0[0], .0[1])]
    Ambiguous([String; 2]),
}

type Parsed<'a> = Result<Expression<'a>, SyntaxError>;

pub fn parse(text: &str) -> Parsed<'_> {
    let text = text.trim();
    if text.is_empty() {
        return Err(SyntaxError::Empty);
    }
    // The limit also bounds the depth of the recursion.
    if super::is_too_long(text) {
        return Err(SyntaxError::TooLong);
    }
    let mut parser = Parser {
        text,
        tokens: tokens(text),
        next: 0,
    };
    let expression = parser.sum()?;
    match parser.peek() {
        None => Ok(expression),
        Some(_) => Err(parser.stray()),
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<Kind> {
        self.tokens.get(self.next).map(|token| token.kind)
    }

    fn take(&mut self, kind: Kind) -> bool {
        let is_next = self.peek() == Some(kind);
        self.next += usize::from(is_next);
        is_next
    }

    fn take_operator(&mut self, choices: [Operator; 2]) -> Option<Operator> {
        choices
            .into_iter()
            .find(|&operator| self.take(Kind::Operator(operator)))
    }

    fn spelling(&self, token: usize) -> &'a str {
        &self.text[self.tokens[token].span.clone()]
    }

    /// Whether a factor follows with no sign before it. A number may not: `p2` is no product.
    fn factor_follows(&self) -> bool {
        matches!(
            self.peek(),
            Some(Kind::Letter(_) | Kind::Function(_) | Kind::Choice(_) | Kind::Open)
        )
    }

    /// What is wrong when a whole value is followed by neither an operator nor its end.
    fn stray(&self) -> SyntaxError {
        match self.peek() {
            None => SyntaxError::Unclosed,
            Some(Kind::Close) => SyntaxError::Unopened,
            Some(Kind::Comma) => SyntaxError::Comma,
            Some(Kind::Unknown) => SyntaxError::Unknown(self.spelling(self.next).into()),
            Some(_) => SyntaxError::NeedsOperator(self.spelling(self.next).into()),
        }
    }

    fn sum(&mut self) -> Parsed<'a> {
        let mut sum = self.product()?;
        while let Some(operator) = self.take_operator([Operator::Plus, Operator::Minus]) {
            sum = sum.then(operator, self.product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<'a> {
        let mut product = self.signed()?;
        loop {
            if let Some(operator) = self.take_operator([Operator::Times, Operator::Over]) {
                let first = self.next;
                product = product.then(operator, self.signed()?);
                if operator == Operator::Over {
                    self.refuse_more_factors(first, false)?;
                }
            } else if self.factor_follows() {
                product = product.then(Operator::Times, self.power()?);
            } else {
                return Ok(product);
            }
        }
    }

    /// In `1/2n` and `log 2n`, nothing says whether n goes with the 2, which starts at token
    /// `first`.
    fn refuse_more_factors(&mut self, first: usize, is_argument: bool) -> Result<(), SyntaxError> {
        if !self.factor_follows() {
            return Ok(());
        }
        let start = self.tokens[first].span.start;
        let middle = self.tokens[self.next - 1].span.end;
        while self.factor_follows() {
            self.power()?;
        }
        let end = self.tokens[self.next - 1].span.end;
        let text = self.text;
        let (before, alone, rest) = (
            text[..start].trim_end(),
            &text[start..middle],
            text[middle..].trim_start(),
        );
        let together = format!("{before}({}){}", &text[start..end], &text[end..]);
        let apart = if is_argument {
            format!("{before}({alone})*{rest}")
        } else {
            format!("{before}{alone}*{rest}")
        };
        Err(SyntaxError::Ambiguous([together, apart]))
    }

    fn signed(&mut self) -> Parsed<'a> {
        match self.take_operator([Operator::Plus, Operator::Minus]) {
            Some(Operator::Minus) => Ok(self.signed()?.inside(Function::Negate)),
            Some(_) => self.signed(),
            None => self.power(),
        }
    }

    fn power(&mut self) -> Parsed<'a> {
        let mut base = self.atom()?;
        if self.take(Kind::Percent) {
            base = base.then(Operator::Over, Expression::Whole(100));
        } else if let Some(Kind::Superscript(exponent)) = self.peek() {
            self.next += 1;
            let mut power = Expression::Whole(exponent.unsigned_abs());
            if exponent < 0 {
                power = power.inside(Function::Negate);
            }
            base = base.then(Operator::Power, power);
        }
        if self.take(Kind::Operator(Operator::Power)) {
            base = base.then(Operator::Power, self.signed()?);
        }
        Ok(base)
    }

    fn atom(&mut self) -> Parsed<'a> {
        let kind = self.peek().ok_or(SyntaxError::Unfinished)?;
        let at = self.next;
        self.next += 1;
        match kind {
            Kind::Decimal => Ok(Expression::Decimal(self.spelling(at))),
            Kind::Letter(letter) => Ok(Expression::Letter(letter)),
            Kind::Open => {
                let inner = self.sum()?;
                self.close(inner)
            }
            Kind::Function(function) if self.peek() == Some(Kind::Open) => {
                Ok(self.atom()?.inside(function))
            }
            Kind::Function(function) => {
                let argument = self.power()?;
                self.refuse_more_factors(at + 1, true)?;
                Ok(argument.inside(function))
            }
            Kind::Choice(operator) => self.choice(operator),
            Kind::Unknown => Err(SyntaxError::Unknown(self.spelling(at).into())),
            _ => Err(SyntaxError::NeedsValue(self.spelling(at).into())),
        }
    }

    fn choice(&mut self, operator: Operator) -> Parsed<'a> {
        if !self.take(Kind::Open) {
            return Err(SyntaxError::NeedsChoices);
        }
        let mut chosen = self.sum()?;
        if self.peek() != Some(Kind::Comma) {
            return Err(SyntaxError::NeedsChoices);
        }
        while self.take(Kind::Comma) {
            chosen = chosen.then(operator, self.sum()?);
        }
        self.close(chosen)
    }

    fn close(&mut self, inner: Expression<'a>) -> Parsed<'a> {
        if self.take(Kind::Close) {
            Ok(inner)
        } else {
            Err(self.stray())
        }
    }
}
