//! What the axes within one example mean.

use super::catalog::spoken_shape;
use crate::array::{Array, product};
use crate::error::Fault;
use crate::progress::Progress;
use crate::reduce::Pooling;
use eulerscope_types::{Layout, Reduction};

/// So many values show whether an array holds pixels.
const PIXEL_SAMPLE: u64 = 1 << 20;
/// Three channels over sides of at least this length are a photograph.
const PHOTO_SIDE: u64 = 16;

/// For an example with axes of these lengths.
pub fn possible(axes: &[u64]) -> &'static [Layout] {
    match axes.len() {
        0 | 1 => &[],
        2 => &[Layout::Tokens, Layout::ChannelsFirst, Layout::Image],
        _ => &[Layout::ChannelsFirst, Layout::ChannelsLast],
    }
}

/// The layout that shape and values make plain, if they do.
pub fn evident(examples: &Array, mask_len: Option<u64>, progress: &mut Progress) -> Result<Option<Layout>, Fault> {
    Ok(match examples.row_axes()[..] {
        [tokens, _] if mask_len == Some(tokens) => Some(Layout::Tokens),
        [_, tokens] if mask_len == Some(tokens) => Some(Layout::ChannelsFirst),
        [height, width] if height == width => holds_pixels(examples, progress)?.then_some(Layout::Image),
        [_, _] if examples.element.is_byte() => Some(Layout::Image),
        // A feature map of one row or one column looks like tokens once that axis is dropped.
        [_, _] if examples.shape.len() == 4 && examples.shape[1] > 1 => None,
        [_, _] => Some(Layout::Tokens),
        [first, second, .., last] => {
            let axes = examples.row_axes();
            match (axes[axes.len() - 2] == last, first == second) {
                (true, false) => Some(Layout::ChannelsFirst),
                (false, true) => Some(Layout::ChannelsLast),
                _ if first == last => None,
                _ => {
                    [Layout::ChannelsFirst, Layout::ChannelsLast].into_iter().find(|&layout| is_photo(examples, layout))
                }
            }
        }
        _ => None,
    })
}

fn holds_pixels(examples: &Array, progress: &mut Progress) -> Result<bool, Fault> {
    let (mut bytes, mut shares) = (true, true);
    let rows = examples.first_rows((PIXEL_SAMPLE / examples.row_len()).max(1))?;
    examples.read(&rows, progress, &mut |_, values| {
        bytes &= values.iter().all(|value| (0.0..=255.0).contains(value) && value.fract() == 0.0);
        shares &= values.iter().all(|value| (0.0..=1.0).contains(value));
    })?;
    Ok(bytes || shares)
}

/// The lengths of the position axes, and the number of channels.
fn split(axes: &[u64], layout: Layout) -> Option<(&[u64], u64)> {
    let (channels, positions) = match layout {
        Layout::ChannelsFirst => axes.split_first()?,
        Layout::Tokens | Layout::ChannelsLast => axes.split_last()?,
        Layout::Image | Layout::Stack => return None,
    };
    Some((positions, *channels))
}

fn is_photo(examples: &Array, layout: Layout) -> bool {
    let is_large = |sides: &[u64]| sides.len() > 1 && sides.iter().all(|&side| side >= PHOTO_SIDE);
    matches!(split(&examples.row_axes(), layout), Some((sides, 3)) if examples.element.is_byte() || is_large(sides))
}

pub fn pooling(examples: &Array, layout: Layout, chosen: Option<Reduction>) -> Option<Pooling> {
    let axes = examples.row_axes();
    let (positions, channels) = split(&axes, layout)?;
    // The mean of a photograph would be its colour alone.
    let usual = if is_photo(examples, layout) { Reduction::Flatten } else { Reduction::Mean };
    Some(Pooling {
        positions: product(positions) as usize,
        channels: channels as usize,
        channels_first: layout == Layout::ChannelsFirst,
        reduction: chosen.unwrap_or(usual),
    })
}

pub fn explain(axes: &[u64], layout: Layout, reduction: Option<Reduction>) -> String {
    let Some((positions, channels)) = split(axes, layout) else {
        return format!("an image of {} pixels, each a feature", spoken_shape(axes));
    };
    let (unit, kind) = if layout == Layout::Tokens { ("tokens", "features") } else { ("positions", "channels") };
    let positions = format!("{} {unit}", spoken_shape(positions));
    let how = match reduction.unwrap_or(Reduction::Mean) {
        Reduction::Mean => format!("averaged over {positions}"),
        Reduction::First => format!("at the first of {positions}"),
        Reduction::Last => format!("at the last of {positions}"),
        Reduction::MeanWithoutFirst => format!("averaged over all but the first of {positions}"),
        Reduction::Flatten => format!("at each of {positions}, side by side"),
    };
    let order = match layout {
        Layout::ChannelsFirst => " (first)",
        Layout::ChannelsLast => " (last)",
        _ => "",
    };
    format!("{channels} {kind}{order}, {how}")
}
