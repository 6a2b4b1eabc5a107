//! Numbers as text.

/// Stands where a number does not exist.
pub(crate) const ABSENT: &str = "–";

/// With a fixed count of decimals, or a dash.
pub fn fixed(value: Option<f64>, decimals: usize) -> String {
    value.map_or(ABSENT.into(), |value| format!("{value:.decimals$}"))
}

/// A list, as a flag or a field takes it.
pub fn with_commas(values: &[impl ToString]) -> String {
    values.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

/// A change, with its sign.
pub(crate) fn signed(value: Option<f64>, decimals: usize) -> String {
    value.map_or(ABSENT.into(), |value| format!("{value:+.decimals$}").replace('-', "−"))
}

pub(crate) fn or_dash(value: Option<f64>, format: fn(f64) -> String) -> String {
    value.map_or(ABSENT.into(), format)
}

/// With enough digits that no p shows as 0.
pub fn p_value(p: Option<f64>) -> String {
    match p {
        Some(tiny @ ..0.000095) => format!("{tiny:.0e}"),
        Some(..0.00095) => fixed(p, 4),
        _ => fixed(p, 3),
    }
}

/// To three significant digits or more, for quantities that can have any size.
pub fn significant(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size @ 1e-3..1e6 => format!("{value:.*}", (2.0 - size.log10().floor()).max(0.0) as usize),
        _ => format!("{value:.2e}"),
    }
}

/// A confusion matrix may hold either.
pub fn count_or_rate(value: f64) -> String {
    if value.fract() == 0.0 { grouped(value as u64) } else { significant(value) }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// With commas between the thousands.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

pub fn file_size(bytes: u64) -> String {
    match bytes as f64 {
        ..1e3 => format!("{bytes} B"),
        size @ ..1e6 => format!("{:.0} kB", size / 1e3),
        size @ ..1e9 => format!("{:.1} MB", size / 1e6),
        size => format!("{:.1} GB", size / 1e9),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_size_keeps_three_digits() {
        let shown = [0.0, 0.001234, -1.234, 12345.6, 1.234e-300].map(significant);
        assert_eq!(shown, ["0", "0.00123", "-1.23", "12346", "1.23e-300"]);
    }

    #[test]
    fn the_least_p_is_not_shown_as_zero() {
        assert_eq!([Some(3.1e-5), Some(0.0001), Some(0.005), None].map(p_value), ["3e-5", "0.0001", "0.005", ABSENT]);
    }

    #[test]
    fn thousands_keep_their_zeros() {
        assert_eq!([999, 1_000, 2_003_040].map(grouped), ["999", "1,000", "2,003,040"]);
    }
}
