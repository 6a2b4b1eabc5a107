//! One point for each example, from its tokens or positions.

use crate::array::{Array, Visit, split_rows};
use crate::error::{Error, Fault};
use crate::progress::{Pace, Progress};
use eulerscope_types::Reduction;

/// An array of examples, and how they become points.
#[derive(Clone)]
pub struct Part {
    pub file: String,
    pub array: Array,
    pub pooling: Option<Pooling>,
    /// With the name of its file.
    pub mask: Option<(String, Array)>,
}

#[derive(Clone, Copy)]
pub struct Pooling {
    pub positions: usize,
    pub channels: usize,
    pub channels_first: bool,
    pub reduction: Reduction,
}

/// Hands ascending rows to the parts that hold them: a part, its first row, and its own rows.
pub fn in_parts(
    parts: &[Part],
    rows: &[usize],
    pace: Pace,
    mut read: impl FnMut(&Part, usize, &[usize], &mut Progress) -> Result<(), Error>,
) -> Result<(), Error> {
    let lengths = parts.iter().map(|part| part.array.rows());
    split_rows(rows, lengths, &mut Progress::new(pace), |part, first, rows, progress| {
        read(&parts[part], first, rows, progress)
    })
}

impl Part {
    pub fn features(&self) -> usize {
        match self.pooling {
            Some(pooling) if pooling.reduction != Reduction::Flatten => pooling.channels,
            _ => self.array.row_len() as usize,
        }
    }

    pub fn positions(&self) -> usize {
        self.pooling.map_or(1, |pooling| pooling.positions)
    }

    /// Whether each position of each row is kept. Empty without a mask.
    pub fn masks(&self, rows: &[usize], progress: &mut Progress) -> Result<Vec<bool>, Error> {
        let Some((file, mask)) = &self.mask else { return Ok(Vec::new()) };
        read_masks(mask, rows, &mut progress.aside()).map_err(|fault| fault.in_file(file))
    }

    pub fn read(&self, rows: &[usize], progress: &mut Progress, visit: Visit) -> Result<(), Error> {
        let Some(pooling) = self.pooling else {
            return self.array.read(rows, progress, visit).map_err(|fault| fault.in_file(&self.file));
        };
        let masks = self.masks(rows, progress)?;
        let mut masks = masks.chunks(pooling.positions);
        let mut kept: Vec<usize> = (0..pooling.positions).collect();
        let mut point = vec![0.0; self.features()];
        let reduce = &mut |row, values: &[f64]| {
            if let Some(mask) = masks.next() {
                kept.clear();
                kept.extend((0..mask.len()).filter(|&position| mask[position]));
            }
            pooling.reduce(values, &kept, &mut point);
            visit(row, &point);
        };
        self.array.read(rows, progress, reduce).map_err(|fault| fault.in_file(&self.file))
    }
}

fn read_masks(mask: &Array, rows: &[usize], progress: &mut Progress) -> Result<Vec<bool>, Fault> {
    let (mut masks, mut stray) = (Vec::new(), None);
    mask.read(rows, progress, &mut |_, values| {
        stray = stray.or_else(|| values.iter().copied().find(|&value| value != 0.0 && value != 1.0));
        masks.extend(values.iter().map(|&value| value == 1.0));
    })?;
    stray.map_or(Ok(masks), |value| Err(Fault::MaskValue(value)))
}

impl Pooling {
    /// An example with no position to take becomes NaN.
    fn reduce(self, values: &[f64], kept: &[usize], point: &mut [f64]) {
        point.fill(0.0);
        let taken = match self.reduction {
            Reduction::Mean => kept,
            Reduction::First => &kept[..kept.len().min(1)],
            Reduction::Last => &kept[kept.len().saturating_sub(1)..],
            Reduction::MeanWithoutFirst => &kept[kept.len().min(1)..],
            Reduction::Flatten => return self.flatten(values, kept, point),
        };
        if self.channels_first {
            for (sum, channel) in point.iter_mut().zip(values.chunks_exact(self.positions)) {
                *sum = taken.iter().map(|&position| channel[position]).sum();
            }
        } else {
            for &position in taken {
                let features = &values[position * self.channels..][..self.channels];
                point.iter_mut().zip(features).for_each(|(sum, value)| *sum += value);
            }
        }
        point.iter_mut().for_each(|sum| *sum /= taken.len() as f64);
    }

    /// Padding stays zero.
    fn flatten(self, values: &[f64], kept: &[usize], point: &mut [f64]) {
        let (per_position, per_channel) = if self.channels_first { (1, self.positions) } else { (self.channels, 1) };
        for position in kept {
            for at in (0..self.channels).map(|channel| position * per_position + channel * per_channel) {
                point[at] = values[at];
            }
        }
    }
}
