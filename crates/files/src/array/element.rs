//! The types of stored values, and their bytes as numbers or text.

use half::{bf16, f16};
use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
    Bfloat,
    Float8E4m3,
    Float8E5m2,
    Utf8,
    Utf32,
    /// A type that holds neither real numbers nor text, by its name.
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub kind: Kind,
    /// In bytes.
    pub width: usize,
    pub big_endian: bool,
}

/// A table is as fast as the processor's own conversion, which WebAssembly lacks.
static FLOAT16: LazyLock<Box<[f32; 1 << 16]>> = LazyLock::new(|| {
    let values: Box<[f32]> = (0..=u16::MAX).map(|bits| f16::from_bits(bits).to_f32()).collect();
    values.try_into().expect("one value for each pattern")
});

impl Element {
    pub const REAL: Self = Self::new(Kind::Float, 8);
    pub const WHOLE: Self = Self::new(Kind::Signed, 8);
    pub const TEXT: Self = Self::new(Kind::Utf8, 0);

    pub const fn new(kind: Kind, width: usize) -> Self {
        Self { kind, width, big_endian: false }
    }

    /// From a NumPy type string such as `<f4`.
    pub fn from_numpy(descr: &str) -> Self {
        let mut code = descr.trim_start_matches(['<', '>', '|', '=']).chars();
        let (letter, size) = (code.next(), code.as_str().parse::<u16>().map_or(0, usize::from));
        let (kind, width) = match (letter, size) {
            (Some('b'), 1) => (Kind::Bool, 1),
            (Some('i'), 1 | 2 | 4 | 8) => (Kind::Signed, size),
            (Some('u'), 1 | 2 | 4 | 8) => (Kind::Unsigned, size),
            (Some('f'), 2 | 4 | 8 | 12 | 16) => (Kind::Float, size),
            // NumPy has no code for bfloat16, and saves it as two bytes of no type.
            (Some('V'), 2) => (Kind::Bfloat, 2),
            (Some('S'), 1..) => (Kind::Utf8, size),
            (Some('U'), 1..) => (Kind::Utf32, 4 * size),
            (Some('c'), _) => (Kind::Other("complex numbers"), 0),
            (Some('M' | 'm'), _) => (Kind::Other("dates or durations"), 0),
            _ => (Kind::Other("values of an unknown type"), 0),
        };
        Self { kind, width, big_endian: descr.starts_with('>') }
    }

    pub fn is_text(self) -> bool {
        matches!(self.kind, Kind::Utf8 | Kind::Utf32)
    }

    pub fn is_number(self) -> bool {
        !self.is_text() && !matches!(self.kind, Kind::Other(_))
    }

    pub fn is_whole(self) -> bool {
        matches!(self.kind, Kind::Bool | Kind::Signed | Kind::Unsigned)
    }

    pub fn is_byte(self) -> bool {
        (self.kind, self.width) == (Kind::Unsigned, 1)
    }

    /// Fills `values` from as many elements. What is not a number becomes NaN.
    pub fn decode(self, bytes: &[u8], values: &mut [f64]) {
        let run = Run { bytes, values, big_endian: self.big_endian };
        match (self.kind, self.width) {
            (Kind::Bool, 1) => run.map(|[byte]| f64::from(byte != 0)),
            (Kind::Signed, 1) => run.map(|b| i8::from_le_bytes(b).into()),
            (Kind::Signed, 2) => run.map(|b| i16::from_le_bytes(b).into()),
            (Kind::Signed, 4) => run.map(|b| i32::from_le_bytes(b).into()),
            (Kind::Signed, 8) => run.map(|b| i64::from_le_bytes(b) as f64),
            (Kind::Unsigned, 1) => run.map(|[byte]| byte.into()),
            (Kind::Unsigned, 2) => run.map(|b| u16::from_le_bytes(b).into()),
            (Kind::Unsigned, 4) => run.map(|b| u32::from_le_bytes(b).into()),
            (Kind::Unsigned, 8) => run.map(|b| u64::from_le_bytes(b) as f64),
            (Kind::Float, 2) => {
                let table = &**FLOAT16;
                run.map(|b| table[usize::from(u16::from_le_bytes(b))].into());
            }
            (Kind::Float, 4) => run.map(|b| f32::from_le_bytes(b).into()),
            (Kind::Float, 8) => run.map(f64::from_le_bytes),
            (Kind::Float, 12) => run.map(x87_extended::<12>),
            (Kind::Float, 16) => run.map(x87_extended::<16>),
            (Kind::Bfloat, 2) => run.map(|b| bf16::from_le_bytes(b).to_f32().into()),
            (Kind::Float8E5m2, 1) => run.map(|[byte]| f16::from_le_bytes([0, byte]).to_f64()),
            (Kind::Float8E4m3, 1) => run.map(float8_e4m3),
            _ => run.values.fill(f64::NAN),
        }
    }

    /// One element as a label or an id shows it.
    pub fn spell(self, bytes: &[u8]) -> String {
        match (self.kind, bytes.try_into()) {
            (Kind::Utf8, _) => String::from_utf8_lossy(bytes).trim_end_matches('\0').into(),
            (Kind::Utf32, _) => {
                let codes = bytes.as_chunks().0.iter().map(|&b| u32::from_le_bytes(little_endian(b, self.big_endian)));
                let letter = |code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
                codes.take_while(|&code| code != 0).map(letter).collect()
            }
            // These do not all fit an f64.
            (Kind::Signed, Ok(b)) => i64::from_le_bytes(little_endian(b, self.big_endian)).to_string(),
            (Kind::Unsigned, Ok(b)) => u64::from_le_bytes(little_endian(b, self.big_endian)).to_string(),
            _ => {
                let mut value = [0.0];
                self.decode(bytes, &mut value);
                spell_number(value[0])
            }
        }
    }
}

/// A whole number has no point and zero no sign; NaN, a missing value, is empty.
pub fn spell_number(value: f64) -> String {
    if value.is_nan() { String::new() } else { (value + 0.0).to_string() }
}

struct Run<'a> {
    bytes: &'a [u8],
    values: &'a mut [f64],
    big_endian: bool,
}

impl Run<'_> {
    fn map<const N: usize>(self, convert: impl Fn([u8; N]) -> f64) {
        let pairs = self.values.iter_mut().zip(self.bytes.as_chunks::<N>().0);
        // Two loops, so that the common one is vectorised.
        if self.big_endian && N > 1 {
            pairs.for_each(|(value, &bytes)| *value = convert(little_endian(bytes, true)));
        } else {
            pairs.for_each(|(value, &bytes)| *value = convert(bytes));
        }
    }
}

fn little_endian<const N: usize>(mut bytes: [u8; N], big_endian: bool) -> [u8; N] {
    if big_endian {
        bytes.reverse();
    }
    bytes
}

/// NumPy's `longdouble` on x86: 80 bits, then padding.
fn x87_extended<const N: usize>(bytes: [u8; N]) -> f64 {
    let mantissa = u64::from_le_bytes(std::array::from_fn(|i| bytes[i]));
    let head = i16::from_le_bytes([bytes[8], bytes[9]]);
    let exponent = i32::from(head & 0x7fff);
    // Other processors store quadruple precision under the same name, which breaks this rule and so is refused.
    let well_formed = if exponent == 0 { mantissa == 0 } else { mantissa >> 63 == 1 };
    if exponent == 0x7fff || !well_formed {
        return f64::NAN;
    }
    (mantissa as f64 / 2f64.powi(63) * 2f64.powi(exponent - 16383)).copysign(head.into())
}

fn float8_e4m3([byte]: [u8; 1]) -> f64 {
    if byte & 0x7f == 0x7f {
        return f64::NAN;
    }
    // The same bits in a float16 are too small by the difference of the two biases, 15 and 7.
    256.0 * f16::from_bits(u16::from(byte & 0x80) << 8 | u16::from(byte & 0x7f) << 7).to_f64()
}

impl Display for Element {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bits = 8 * self.width;
        match self.kind {
            Kind::Signed => write!(f, "int{bits}"),
            Kind::Unsigned => write!(f, "uint{bits}"),
            Kind::Float | Kind::Float8E4m3 | Kind::Float8E5m2 => write!(f, "float{bits}"),
            Kind::Bfloat => f.write_str("bfloat16"),
            Kind::Bool => f.write_str("bool"),
            Kind::Utf8 | Kind::Utf32 => f.write_str("text"),
            Kind::Other(name) => f.write_str(name),
        }
    }
}
