//! The walk in single precision.

use fearless_simd::Simd;

type Real = f32;
type Whole = u32;
type Reals<S> = <S as Simd>::f32s;
type Wholes<S> = <S as Simd>::u32s;
type Block<S> = fearless_simd::u32x16<S>;
type Mask<S> = <S as Simd>::mask32s;

#[path = "walk/mod.rs"]
pub mod walk;
