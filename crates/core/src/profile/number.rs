//! The two arithmetics of the judge: doubles that carry an error bound, and exact integers.

use super::sites::FRACTION_BITS;
use dashu_int::IBig;

pub trait Number: Clone + Default {
    /// A finite quantity whose unit is a length to the power `degree`.
    fn from_lengths(value: f64, degree: i32) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// The divisor is positive, and leaves no remainder.
    fn over(&self, divisor: &Self) -> Self;
    /// None when rounding hides the answer.
    fn is_positive(&self) -> Option<bool>;
}

#[derive(Clone, Copy, Default)]
pub struct Bounded {
    pub value: f64,
    pub error: f64,
}

impl Bounded {
    /// `EPSILON` is twice the largest relative rounding error.
    fn rounded(value: f64, inherited: f64) -> Self {
        Self { value, error: inherited + value.abs() * f64::EPSILON }
    }
}

impl Number for Bounded {
    fn from_lengths(value: f64, _degree: i32) -> Self {
        Self { value, error: 0.0 }
    }

    fn plus(&self, other: &Self) -> Self {
        Self::rounded(self.value + other.value, self.error + other.error)
    }

    fn minus(&self, other: &Self) -> Self {
        Self::rounded(self.value - other.value, self.error + other.error)
    }

    fn times(&self, other: &Self) -> Self {
        let inherited = self.value.abs() * other.error + (other.value.abs() + other.error) * self.error;
        Self::rounded(self.value * other.value, inherited)
    }

    fn over(&self, divisor: &Self) -> Self {
        let value = self.value / divisor.value;
        Self::rounded(value, (self.error + value.abs() * divisor.error) / (divisor.value - divisor.error).max(0.0))
    }

    fn is_positive(&self) -> Option<bool> {
        (self.value.abs() > self.error).then_some(self.value > 0.0)
    }
}

impl Number for IBig {
    fn from_lengths(value: f64, degree: i32) -> Self {
        Self::try_from((value * 2f64.powi(degree * FRACTION_BITS)).round()).expect("a finite whole number")
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn is_positive(&self) -> Option<bool> {
        Some(*self > Self::ZERO)
    }
}
