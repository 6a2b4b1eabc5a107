//! Reading at any position of a deflated member.

use super::{SLICE, Stream, locked};
use crate::error::Fault;
use crate::progress::Progress;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush};
use std::sync::Mutex;

/// A bookmark takes 43 KB, so these take a quarter of a percent of the inflated size.
const BOOKMARK_SPACING: u64 = 1 << 24;
const PARKING_FROM: u64 = 1 << 18;

pub struct Deflated {
    packed_len: u64,
    /// Left by the first pass, so that a later layer of a stack need not inflate those before it.
    bookmarks: Mutex<Vec<Bookmark>>,
    /// Where the last reader stopped, since a pickle may hold thousands of small arrays in a row.
    parked: Mutex<Option<Bookmark>>,
}

#[derive(Clone)]
struct Bookmark {
    state: Box<InflateState>,
    consumed: u64,
    produced: u64,
}

pub struct Inflater {
    at: Bookmark,
    input: Vec<u8>,
    used: usize,
}

impl Deflated {
    pub fn new(packed_len: u64) -> Self {
        Self { packed_len, bookmarks: Mutex::default(), parked: Mutex::default() }
    }

    pub fn park(&self, inflater: Inflater) {
        *locked(&self.parked) = Some(inflater.at).filter(|at| at.produced > PARKING_FROM);
    }

    pub(super) fn read(
        &self,
        stream: &Stream,
        inflater: &mut Option<Inflater>,
        position: u64,
        output: &mut [u8],
        progress: &mut Progress,
    ) -> Result<(), Fault> {
        let inflater = self.nearest_before(position, inflater);
        let mut skipped = Vec::new();
        while inflater.at.produced < position {
            progress.pulse()?;
            skipped.resize((position - inflater.at.produced).min(SLICE) as usize, 0);
            self.fill(stream, inflater, &mut skipped)?;
        }
        self.fill(stream, inflater, output)
    }

    fn nearest_before<'a>(&self, position: u64, current: &'a mut Option<Inflater>) -> &'a mut Inflater {
        let bookmarks = locked(&self.bookmarks);
        let bookmark = bookmarks[..bookmarks.partition_point(|mark| mark.produced <= position)].last();
        let useful = bookmark.map_or(0, |mark| mark.produced)..=position;
        current.take_if(|inflater| !useful.contains(&inflater.at.produced));
        current.get_or_insert_with(|| {
            let start = || Bookmark { state: InflateState::new_boxed(DataFormat::Raw), consumed: 0, produced: 0 };
            let parked = locked(&self.parked).take_if(|at| useful.contains(&at.produced));
            Inflater { at: parked.or_else(|| bookmark.cloned()).unwrap_or_else(start), input: Vec::new(), used: 0 }
        })
    }

    fn fill(&self, stream: &Stream, inflater: &mut Inflater, output: &mut [u8]) -> Result<(), Fault> {
        let Inflater { at, input, used } = inflater;
        let mut filled = 0;
        while filled < output.len() {
            if *used == input.len() {
                let wanted = (output.len() as u64).clamp(1 << 12, SLICE);
                input.resize(wanted.min(self.packed_len - at.consumed) as usize, 0);
                stream.source.read_at(stream.start + at.consumed, input)?;
                *used = 0;
            }
            let step = inflate(&mut at.state, &input[*used..], &mut output[filled..], MZFlush::None);
            if step.status.is_err() || step.bytes_consumed + step.bytes_written == 0 {
                return Err(Fault::damaged("a member of the archive cannot be unpacked"));
            }
            *used += step.bytes_consumed;
            at.consumed += step.bytes_consumed as u64;
            filled += step.bytes_written;
        }
        stream.verify(at.produced, output)?;
        at.produced += output.len() as u64;

        let mut bookmarks = locked(&self.bookmarks);
        if at.produced >= bookmarks.last().map_or(0, |mark| mark.produced) + BOOKMARK_SPACING {
            bookmarks.push(at.clone());
        }
        Ok(())
    }
}
