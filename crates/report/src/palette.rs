//! The colours of figures, and the one scale of quotients.

use plotters::style::{BLACK, RGBColor, WHITE};

/// With more layers, the legend names only the first and the last.
const LAYERS_IN_LEGEND: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

/// What a colour is for. The theme says what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Text,
    Muted,
    Grid,
    /// Axes, and lines to compare with.
    Guide,
    /// What random labels give.
    Chance,
    Accent,
    /// The second class, beside the accent.
    Other,
    Third,
    Fourth,
    /// One of many in an order, from 0 to 255.
    Rank(u8),
}

/// That of a layer's line among those from 0 to `last`, and whether the legend names it.
pub(crate) fn layer_ink(place: usize, last: usize) -> (Ink, bool) {
    let ink = Ink::Rank((255 * place).checked_div(last).unwrap_or(255) as u8);
    (ink, last < LAYERS_IN_LEGEND || place == 0 || place == last)
}

impl Theme {
    pub(crate) fn colour(self, ink: Ink) -> RGBColor {
        let (light, dark) = match ink {
            Ink::Text => (0x1b2127, 0xe3e7eb),
            Ink::Muted => (0x59636e, 0x9ba6b1),
            Ink::Grid => (0xeceef1, 0x252c33),
            Ink::Guide => (0x89939e, 0x75828f),
            Ink::Chance => (0xc5ccd4, 0x4d5965),
            Ink::Accent => (0x17629c, 0x6db8ee),
            Ink::Other => (0xc85f12, 0xf0a35e),
            Ink::Third => (0x8a4a9e, 0xd9a7e8),
            Ink::Fourth => (0x1f7a5a, 0x6fd3ac),
            Ink::Rank(rank) => return self.ranked(f64::from(rank) / 255.0),
        };
        let [_, red, green, blue] = u32::to_be_bytes(if self == Self::Light { light } else { dark });
        RGBColor(red, green, blue)
    }

    /// Viridis, without the end that would fade into the ground. Later ranks stand out more.
    fn ranked(self, share: f64) -> RGBColor {
        let place = if self == Self::Light { 0.72 * (1.0 - share) } else { 0.38 + 0.62 * share };
        let (red, green, blue) = colorous::VIRIDIS.eval_continuous(place).as_tuple();
        RGBColor(red, green, blue)
    }
}

/// The fill for a quotient, and the colour of text on it. The scale is ColorBrewer's colour-blind-safe
/// YlGnBu, fixed from 0 to 1 so that layers can be compared.
pub fn quotient_colours(quotient: f64) -> [RGBColor; 2] {
    let (red, green, blue) = colorous::YELLOW_GREEN_BLUE.eval_continuous(quotient.clamp(0.0, 1.0)).as_tuple();
    let fill = RGBColor(red, green, blue);
    [fill, if contrast(fill, BLACK) >= contrast(fill, WHITE) { BLACK } else { WHITE }]
}

/// The contrast ratio of WCAG 2.
fn contrast(one: RGBColor, other: RGBColor) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    let luminance = |RGBColor(red, green, blue)| 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    let ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    ratio.max(ratio.recip())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_stand_out_from_the_ground_in_both_themes() {
        for (theme, ground) in [(Theme::Light, WHITE), (Theme::Dark, RGBColor(0x14, 0x18, 0x1c))] {
            for ink in [Ink::Guide, Ink::Accent, Ink::Other, Ink::Third, Ink::Fourth] {
                assert!(contrast(theme.colour(ink), ground) >= 3.0, "{theme:?}, {ink:?}");
            }
        }
    }

    #[test]
    fn text_is_legible_on_every_quotient() {
        for hundredths in 0..=150 {
            let [fill, text] = quotient_colours(f64::from(hundredths) / 100.0);
            assert!(contrast(fill, text) >= 4.5, "at {hundredths}");
        }
    }
}
