//! A parsed formula.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Negate,
    Ln,
    Log2,
    Log10,
    Sqrt,
    Exp,
}

#[derive(Clone, Debug)]
pub enum Expression<'text> {
    /// Unsigned, and as it was typed.
    Decimal(&'text str),
    /// A raised exponent, or the 100 of a percentage.
    Whole(u32),
    Letter(char),
    Unary(Function, Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

impl Expression<'_> {
    pub fn then(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn inside(self, function: Function) -> Self {
        Self::Unary(function, Box::new(self))
    }

    pub fn has_letters(&self) -> bool {
        match self {
            Self::Decimal(_) | Self::Whole(_) => false,
            Self::Letter(_) => true,
            Self::Unary(_, argument) => argument.has_letters(),
            Self::Binary(_, sides) => sides.iter().any(Self::has_letters),
        }
    }
}
