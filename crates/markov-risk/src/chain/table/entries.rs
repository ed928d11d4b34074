//! The values of one row's formulas: exact within a bounded amount of work, and else rounded.
//!
//! Unlike denominators multiply, so the exact sum of a row of long formulas can cost a thousand
//! times what its length suggests. Such a row is worked out in floating point with a bound on the
//! error, and a value that would keep fewer than ten digits is refused.

use crate::chain::formula::{Allowance, Bindings, Estimate, Expression, Number, Value, ValueError};

/// The exact arithmetic of a whole table, which its rows share evenly. It takes about 0.2 s.
const TABLE_WORK: u64 = 1_000_000;
/// The relative error that a rounded probability may have.
const MAX_ERROR: f64 = 1e-10;

pub struct Entries {
    /// A rest counts as 0.
    pub values: Vec<Value>,
    /// Of the cells that have a value.
    pub sum: Value,
    /// A bound on the error of `sum`.
    error: f64,
}

impl Entries {
    /// `None` among the cells is a rest, and `rows` is the number of the table's rows.
    pub fn of(cells: &[Option<Expression>], bindings: &Bindings, rows: usize) -> Self {
        let allowance = || Allowance(TABLE_WORK / rows as u64);
        Self::exact(cells, bindings, allowance())
            .unwrap_or_else(|| Self::rounded(cells, bindings, allowance()))
    }

    /// 1 − the sum
    pub fn rest(&self) -> Value {
        let rest = self.sum.clone()?.complement();
        if self.error > 0.0 && self.error > MAX_ERROR * rest.to_f64().abs() {
            return Err(ValueError::TooMuchWork);
        }
        Ok(rest)
    }

    fn exact(
        cells: &[Option<Expression>],
        bindings: &Bindings,
        mut allowance: Allowance,
    ) -> Option<Self> {
        let (mut values, mut sum) = (Vec::new(), Ok(Number::from(0)));
        for cell in cells {
            let value = match cell {
                Some(formula) => formula.value(bindings, &mut allowance),
                None => Ok(0.into()),
            };
            if let (Ok(term), Ok(so_far)) = (&value, &sum)
                && !term.is_zero()
            {
                sum = so_far.plus(term).and_then(|sum| allowance.pay_for(sum));
            }
            if [&value, &sum]
                .map(|value| value.as_ref().err())
                .contains(&Some(&ValueError::TooMuchWork))
            {
                return None;
            }
            values.push(value);
        }
        Some(Self {
            values,
            sum,
            error: 0.0,
        })
    }

    /// The allowance goes to the cells that floating point cannot settle, such as `1-exp(-1/n)`.
    fn rounded(
        cells: &[Option<Expression>],
        bindings: &Bindings,
        mut allowance: Allowance,
    ) -> Self {
        let mut error = 0.0;
        let mut value = |cell: &Option<Expression>| {
            let Some(formula) = cell else {
                return Ok(0.into());
            };
            let estimate = match formula.estimate(&|letter| bindings.value(letter)) {
                Some(estimate) if estimate.error <= MAX_ERROR * estimate.value.abs() => estimate,
                _ => {
                    let nearest = formula.value(bindings, &mut allowance)?.to_normal_f64()?;
                    Estimate::rounded(nearest).unwrap_or(Estimate::exact(0.0))
                }
            };
            error += estimate.error;
            Number::from_f64(estimate.value)
        };
        let values: Vec<_> = cells.iter().map(&mut value).collect();
        Self {
            sum: Number::sum(values.iter().flatten()),
            values,
            error,
        }
    }
}
