//! The innermost loop of elimination and of matrix products.

use std::ops::Div;

use num_traits::{One, Zero};

/// A number that can be added, multiplied and divided.
pub trait Scalar: Copy + Zero + One + Div<Output = Self> {}

impl<T: Copy + Zero + One + Div<Output = Self>> Scalar for T {}

/// target += multiplier·source
#[inline]
pub fn add_multiple<T: Scalar>(target: &mut [T], multiplier: T, source: &[T]) {
    assert_eq!(target.len(), source.len());
    if !multiplier.is_zero() {
        for (target, &source) in target.iter_mut().zip(source) {
            *target = *target + multiplier * source;
        }
    }
}
