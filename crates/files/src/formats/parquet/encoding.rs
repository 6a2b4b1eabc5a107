//! Parquet's encodings of whole numbers, as its `Encodings.md` defines them. `None` means that the bytes are damaged.

use crate::bytes::little_endian;

pub fn take<'a>(bytes: &mut &'a [u8], len: usize) -> Option<&'a [u8]> {
    bytes.split_off(..len)
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let len = 1 + bytes.iter().take(10).position(|byte| byte & 0x80 == 0)?;
    Some(take(bytes, len)?.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)))
}

fn zigzag(bytes: &mut &[u8]) -> Option<u64> {
    varint(bytes).map(|number| (number >> 1) ^ (number & 1).wrapping_neg())
}

/// Numbers of up to 64 bits each, packed from the lowest bit of each byte.
pub fn bits(bytes: &[u8], width: u32, count: usize) -> impl Iterator<Item = u64> {
    let (mut bytes, mut held, mut held_bits) = (bytes.iter(), 0u128, 0);
    (0..count).map(move |_| {
        while held_bits < width {
            held |= u128::from(bytes.next().copied().unwrap_or(0)) << held_bits;
            held_bits += 8;
        }
        let number = held & ((1 << width) - 1);
        (held, held_bits) = (held >> width, held_bits - width);
        number as u64
    })
}

/// Runs of one number and runs of packed numbers, in turn.
pub fn hybrid(mut bytes: &[u8], width: u32, count: usize) -> Option<Vec<u32>> {
    let mut numbers = Vec::with_capacity(count);
    while numbers.len() < count {
        let header = varint(&mut bytes).filter(|_| width <= u32::BITS)?;
        let (len, wanted) = (header >> 1, (count - numbers.len()) as u64);
        if header & 1 == 0 {
            let number = little_endian(take(&mut bytes, width.div_ceil(8) as usize)?);
            numbers.resize(numbers.len() + len.min(wanted) as usize, number as u32);
        } else {
            let len = len.saturating_mul(8).min(wanted);
            let packed = take(&mut bytes, (len * u64::from(width)).div_ceil(8) as usize)?;
            numbers.extend(bits(packed, width, len as usize).map(|number| number as u32));
        }
    }
    Some(numbers)
}

/// `DELTA_BINARY_PACKED`, in wrapping arithmetic. Leaves `bytes` after the last miniblock.
pub fn deltas(bytes: &mut &[u8], count: usize) -> Option<Vec<u64>> {
    let (block, miniblocks, stated) = (varint(bytes)?, varint(bytes)?, varint(bytes)?);
    let per_miniblock =
        block.checked_div(miniblocks).filter(|&len| (1..1 << 20).contains(&len) && stated == count as u64)? as usize;
    let mut last = zigzag(bytes)?;
    let mut numbers = vec![last];
    while numbers.len() < count {
        let least = zigzag(bytes)?;
        for &width in take(bytes, miniblocks.try_into().ok()?)? {
            if numbers.len() < count {
                let packed = take(bytes, per_miniblock * usize::from(width) / 8).filter(|_| width <= 64)?;
                numbers.extend(bits(packed, width.into(), per_miniblock.min(count - numbers.len())).map(|delta| {
                    last = last.wrapping_add(least).wrapping_add(delta);
                    last
                }));
            }
        }
    }
    Some(numbers)
}
