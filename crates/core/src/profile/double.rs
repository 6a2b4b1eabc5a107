//! The walk in double precision, which resolves the weights that break ties.

use fearless_simd::Simd;

type Real = f64;
type Whole = u64;
type Reals<S> = <S as Simd>::f64s;
type Wholes<S> = <S as Simd>::u64s;
type Block<S> = fearless_simd::u64x8<S>;
type Mask<S> = <S as Simd>::mask64s;

#[expect(clippy::duplicate_mod, reason = "one walk, for two precisions")]
#[path = "walk/mod.rs"]
pub mod walk;
