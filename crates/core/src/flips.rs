//! The sign-flip test of a mean difference.

use crate::random::Stream;

/// Patterns of signs, a bit for each difference. The first flips none.
pub struct Flips {
    bytes: Vec<u8>,
    /// Of one pattern.
    length: usize,
    is_exact: bool,
}

impl Flips {
    /// Every pattern of `count` signs, of which there are at most 31.
    pub fn all(count: usize) -> Self {
        let length = count.div_ceil(8).max(1);
        let bytes = (0..1u32 << count).flat_map(|pattern| pattern.to_le_bytes().into_iter().take(length)).collect();
        Self { bytes, length, is_exact: true }
    }

    /// Every pattern, unless they outnumber so many random `draws`.
    pub fn at_most(draws: usize, count: usize, stream: &mut Stream) -> Self {
        if count <= (draws + 1).ilog2() as usize {
            return Self::all(count);
        }
        let length = count.div_ceil(8);
        let bytes = (0..(draws + 1) * length).map(|place| if place < length { 0 } else { stream.below(256) as u8 });
        Self { bytes: bytes.collect(), length, is_exact: false }
    }

    /// Among all patterns, each has a mirror image that ties with it.
    pub fn least_p(&self) -> f64 {
        (if self.is_exact { 2.0 } else { 1.0 } / (self.bytes.len() / self.length) as f64).min(1.0)
    }

    /// The share of the patterns whose sum is as far from 0 as that of the `differences`, or within `slack` of that.
    pub fn p(&self, differences: &[f64], slack: f64) -> f64 {
        let signed_sums = |eight: &[f64]| -> [f64; 256] {
            std::array::from_fn(|byte| {
                eight.iter().enumerate().map(|(bit, &d)| if byte >> bit & 1 == 1 { -d } else { d }).sum()
            })
        };
        let sums: Vec<_> = differences.chunks(8).map(signed_sums).collect();
        let size =
            |pattern: &[u8]| sums.iter().zip(pattern).map(|(sums, &byte)| sums[byte as usize]).sum::<f64>().abs();
        let (least, patterns) = (size(&self.bytes) - slack, self.bytes.chunks_exact(self.length));
        patterns.clone().filter(|pattern| size(pattern) >= least).count() as f64 / patterns.len() as f64
    }
}
