//! A layer with each token or position as a point of its own, whatever reduction was chosen. Padding is no point.

use crate::dataset::Dataset;
use crate::error::Error;
use crate::formats::capture::Captured;
use crate::progress::{Pace, Progress};
use crate::reduce::{Part, Pooling, in_parts};
use eulerscope_types::{Layout, Reduction, Role};
use std::borrow::Cow;

/// The masks of so many rows are held at once.
const MASKED_ROWS: usize = 4_096;

/// The points of some rows, numbered from 0 in the order of the file.
pub struct LayerPoints<'a> {
    parts: Cow<'a, [Part]>,
    runs: Vec<Run>,
    pub count: u64,
    pub features: usize,
    /// The most points that an example can have.
    pub positions: usize,
}

/// Consecutive rows with equally many points.
struct Run {
    first_row: usize,
    first_point: u64,
    per_row: u64,
}

impl Dataset {
    /// Reads no more than the layer's mask. A captured layer gives the points that were kept, whatever the rows.
    ///
    /// # Panics
    /// As [`Self::read_rows`] does.
    pub fn points(&self, layer: usize, rows: &[usize], pace: Pace) -> Result<LayerPoints<'_>, Error> {
        if let Some(Captured { points, positions, .. }) = self.captured(layer) {
            return Ok(LayerPoints {
                parts: vec![Part { array: points.clone(), ..self.layers[layer].parts[0].clone() }].into(),
                runs: vec![Run { first_row: 0, first_point: 0, per_row: 1 }],
                count: points.rows(),
                features: points.row_len() as usize,
                positions: *positions,
            });
        }
        let parts = self.parts_by_position(layer);
        let features = parts[0].pooling.map_or_else(|| parts[0].features(), |pooling| pooling.channels);
        let positions = parts.iter().map(Part::positions).fold(1, usize::max);
        let mut points = LayerPoints { parts: parts.clone(), runs: Vec::new(), count: 0, features, positions };
        in_parts(&parts, rows, pace, |part, first, rows, progress| {
            for rows in rows.chunks(MASKED_ROWS) {
                let masks = part.masks(rows, progress)?;
                let mut masks = masks.chunks(part.positions());
                let kept = |mask: &[bool]| mask.iter().filter(|&&kept| kept).count();
                rows.iter().for_each(|row| points.add(first + row, masks.next().map_or(part.positions(), kept)));
            }
            Ok(())
        })?;
        Ok(points)
    }

    /// Beside feature maps, a grey image is a map of one channel, as a colour image is one of three.
    fn parts_by_position(&self, layer: usize) -> Cow<'_, [Part]> {
        let (parts, name) = (&self.layers[layer].parts, &self.reading.layers[layer].array);
        let mut arrays = self.reading.arrays.iter().filter(|array| array.role == Role::Layer);
        let is_image = arrays.clone().any(|array| array.name == *name && array.layout == Some(Layout::Image));
        if !is_image || !arrays.any(|array| matches!(array.layout, Some(Layout::ChannelsFirst | Layout::ChannelsLast)))
        {
            return parts.into();
        }
        let by_pixel = |part: &Part| {
            let positions = part.array.row_len() as usize;
            let pooling = Pooling { positions, channels: 1, channels_first: true, reduction: Reduction::Mean };
            Part { pooling: Some(pooling), ..part.clone() }
        };
        parts.iter().map(by_pixel).collect()
    }
}

impl LayerPoints<'_> {
    fn add(&mut self, row: usize, points: usize) {
        let (first_point, per_row) = (self.count, points as u64);
        let continues = |run: &Run| run.per_row == per_row && run.locate(first_point).0 == row;
        if points > 0 && !self.runs.last().is_some_and(continues) {
            self.runs.push(Run { first_row: row, first_point, per_row });
        }
        self.count += per_row;
    }

    /// Calls `visit` with the features of each of these points in turn. They must ascend strictly, below the count.
    pub fn read(&self, points: &[u64], pace: Pace, visit: &mut dyn FnMut(&[f64])) -> Result<(), Error> {
        let locate =
            |&point: &u64| self.runs[self.runs.partition_point(|run| run.first_point <= point) - 1].locate(point);
        let located: Vec<(usize, usize)> = points.iter().map(locate).collect();
        let rows: Vec<usize> = located.chunk_by(|one, next| one.0 == next.0).map(|points| points[0].0).collect();
        let mut by_row = located.chunk_by(|one, next| one.0 == next.0);
        in_parts(&self.parts, &rows, pace, |part, _, rows, progress| {
            let masks = part.masks(rows, progress)?;
            let (mut masks, mut wanted) = (masks.chunks(part.positions()), Vec::new());
            for (&row, points) in rows.iter().zip(&mut by_row) {
                let kept = masks.next().map(|mask| Vec::from_iter((0..mask.len()).filter(|&at| mask[at])));
                wanted.extend(points.iter().map(|&(_, nth)| (row, kept.as_ref().map_or(nth, |kept| kept[nth]))));
            }
            read_positions(part, rows, &wanted, progress, visit)
        })
    }
}

impl Run {
    /// The point's row, and its place among that row's points.
    fn locate(&self, point: u64) -> (usize, usize) {
        let offset = point - self.first_point;
        (self.first_row + (offset / self.per_row) as usize, (offset % self.per_row) as usize)
    }
}

/// `wanted` holds a row and a position for each point.
fn read_positions(
    part: &Part,
    rows: &[usize],
    wanted: &[(usize, usize)],
    progress: &mut Progress,
    visit: &mut dyn FnMut(&[f64]),
) -> Result<(), Error> {
    let Some(Pooling { positions, channels, channels_first, .. }) = part.pooling else {
        return part.read(rows, progress, &mut |_, values| visit(values));
    };
    let (per_position, per_channel) = if channels_first { (1, positions) } else { (channels, 1) };
    let outcome = match part.array.cut_into(channels).filter(|_| !channels_first) {
        // A token is a small part of its example, and here it can be read alone.
        Some(tokens) => {
            let numbers: Vec<usize> = wanted.iter().map(|(row, position)| row * positions + position).collect();
            tokens.read(&numbers, progress, &mut |_, values| visit(values))
        }
        None => {
            let (mut wanted, mut point) = (wanted.iter().peekable(), Vec::new());
            part.array.read(rows, progress, &mut |row, values| {
                while let Some((_, position)) = wanted.next_if(|wanted| wanted.0 == row) {
                    point.clear();
                    point.extend(values[position * per_position..].iter().step_by(per_channel).take(channels));
                    visit(&point);
                }
            })
        }
    };
    outcome.map_err(|fault| fault.in_file(&part.file))
}
