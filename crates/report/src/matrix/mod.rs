//! The quotient matrix: what its cells and its legend say, on the screen and in a picture.

mod picture;

pub use picture::picture;

use crate::export::Sheet;
use crate::{fixed, is_short, p_value, quotient_colours, shortened, verdict_meaning, verdict_symbol};
use eulerscope_types::{Settings, Test, Verdict};
use plotters::style::RGBColor;

pub const TITLE: &str = "Quotient Ê";
pub const CAPTION: &str = "A pair's overlap, over what random labels give.";
/// Under the two ends of the colour scale.
pub const SCALE_ENDS: [&str; 2] = ["0: no overlap", "1 or more: as by chance"];

const SHORT_MARK: &str = "*";
/// Longer class names are set upright under their columns.
const LONGEST_LEVEL_NAME: usize = 5;
const LONGEST_NAME: usize = 14;

/// An entry of the legend.
pub struct Key {
    pub symbol: &'static str,
    pub name: String,
    pub meaning: String,
}

pub fn heading(class: &str) -> String {
    shortened(class, LONGEST_NAME)
}

/// In ems, of the widest heading.
pub fn heading_width(classes: &[String]) -> f64 {
    classes.iter().map(|class| Sheet::width_of(&heading(class))).fold(0.0, f64::max)
}

pub fn has_upright_headings(classes: &[String]) -> bool {
    classes.iter().any(|name| name.chars().count() > LONGEST_LEVEL_NAME)
}

pub fn css(RGBColor(red, green, blue): RGBColor) -> String {
    format!("rgb({red} {green} {blue})")
}

/// The CSS of a cell on the colour scale.
pub fn quotient_style(quotient: f64) -> String {
    let [fill, text] = quotient_colours(quotient).map(css);
    format!("background:{fill};color:{text}")
}

fn is_marked(test: &Test, settings: &Settings) -> bool {
    is_short(test, settings) && test.quotient.is_some()
}

/// The quotient, then the verdict or, until there is one, the raw p.
pub fn cell_lines(test: &Test, settings: &Settings) -> [String; 2] {
    let mark = if is_marked(test, settings) { SHORT_MARK } else { "" };
    let below = match test.verdict {
        Some(verdict) => verdict_symbol(verdict).into(),
        None => format!("p {}", p_value(test.p_down).trim_start_matches('0')),
    };
    [fixed(test.quotient, 2) + mark, below]
}

/// The marks that occur in `tests`.
pub fn legend(tests: &[&Test], settings: &Settings) -> Vec<Key> {
    let key = |symbol, name: &str, meaning: &str| Key { symbol, name: name.into(), meaning: meaning.into() };
    let verdicts = [Verdict::Separated, Verdict::NotCertified, Verdict::Excess, Verdict::Withheld, Verdict::Untestable];
    let present = verdicts.into_iter().filter(|&verdict| tests.iter().any(|test| test.verdict == Some(verdict)));
    let mut keys: Vec<Key> =
        present.map(|verdict| key(verdict_symbol(verdict), &verdict.to_string(), verdict_meaning(verdict))).collect();
    if keys.is_empty() {
        keys.push(key("p", "raw p↓", "how often random labels overlap this little"));
    }
    if tests.iter().any(|test| is_marked(test, settings)) {
        keys.push(key(SHORT_MARK, "small sample", &format!("fewer than {} points a class", settings.points)));
    }
    keys
}
