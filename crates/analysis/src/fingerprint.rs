//! Fingerprints of whole files, as `sha256sum` gives them.

use crate::watch::{Meter, Watch};
use crate::{Error, Input};
use eulerscope_types::{Fingerprint, Stage};
use sha2::{Digest, Sha256};

const SLICE: u64 = 4 << 20;

pub fn fingerprints(inputs: &[Input], watch: &dyn Watch) -> Result<Vec<Fingerprint>, Error> {
    let (meter, total) =
        (Meter::start(watch, Stage::Reading), inputs.iter().map(|input| input.source.size()).sum::<u64>());
    let (mut slice, mut done) = (Vec::new(), 0);
    let of_file = |Input { name, source }: &Input| {
        let mut hash = Sha256::new();
        for offset in (0..source.size()).step_by(SLICE as usize) {
            slice.resize(SLICE.min(source.size() - offset) as usize, 0);
            source.read_at(offset, &mut slice).map_err(|error| Error::Refused(format!("{name}: {error}")))?;
            hash.update(&slice);
            done += slice.len() as u64;
            if !meter.reach(done as f64 / total as f64) {
                return Err(Error::Cancelled);
            }
        }
        Ok(Fingerprint { name: name.clone(), sha256: format!("{:x}", hash.finalize()) })
    };
    inputs.iter().map(of_file).collect()
}
