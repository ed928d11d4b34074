//! The innermost loop of elimination and of matrix products.
//!
//! The WebAssembly is built for size, which inlines little unless it is told to. So these loops
//! count an index, and all that they call is `#[inline(always)]`.

use std::ops::Div;

use num_complex::Complex64;
use num_traits::{One, Zero};

/// A number that can be added, multiplied and divided.
pub trait Scalar: Copy + Zero + One + Div<Output = Self> {
    /// self + a·b
    #[inline(always)]
    fn plus_product(self, a: Self, b: Self) -> Self {
        self + a * b
    }
}

impl Scalar for f64 {}

impl Scalar for Complex64 {
    #[inline(always)]
    fn plus_product(self, a: Self, b: Self) -> Self {
        Self {
            re: self.re + (a.re * b.re - a.im * b.im),
            im: self.im + (a.re * b.im + a.im * b.re),
        }
    }
}

/// target += multiplier·source
#[inline(always)]
pub fn add_multiple<T: Scalar>(target: &mut [T], multiplier: T, source: &[T]) {
    assert!(target.len() == source.len());
    if !multiplier.is_zero() {
        for i in 0..target.len() {
            target[i] = target[i].plus_product(multiplier, source[i]);
        }
    }
}
