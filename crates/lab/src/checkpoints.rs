//! A run's activations, as a file that the analyses and NumPy read.

use crate::npz::Npz;
use crate::{Matrix, Network, Run};
use eulerscope_types::{FOLD_SIZES, Settings};
use std::io;

/// A browser has to hold the file twice.
const MAX_BYTES: u64 = 1_000_000_000;
/// For the arrays' headers, and the labels.
const SPARE_BYTES: usize = 1 << 20;

impl Run {
    /// Every layer of every checkpoint so far and of the present step, as `step_500/layer_1` and so on.
    pub fn checkpoints(&self, training_rows: bool) -> io::Result<Vec<u8>> {
        let earlier = self.kept.iter().filter(|kept| kept.0 < self.step()).map(|(step, network)| (*step, network));
        self.activations(&Vec::from_iter(earlier.chain([(self.step(), &self.network)])), training_rows, 0)
    }

    /// The same of the present step's last layer alone.
    pub fn last_layer(&self, training_rows: bool) -> io::Result<Vec<u8>> {
        self.activations(&[(self.step(), &self.network)], training_rows, self.network.layers.len() - 1)
    }

    fn activations(&self, networks: &[(usize, &Network)], training_rows: bool, from: usize) -> io::Result<Vec<u8>> {
        let rows = self.of_each_class(if training_rows { &self.training_rows } else { &self.data.test });
        let widths =
            networks.iter().flat_map(|(_, network)| (from..network.layers.len()).map(|at| network.outputs(at)));
        let bytes = widths.sum::<usize>() as u64 * (rows.len() * size_of::<f32>()) as u64;
        if bytes > MAX_BYTES {
            let gigabytes = bytes as f64 / 1e9;
            return Err(io::Error::other(format!("they would take {gigabytes:.1} GB, and the limit is 1 GB")));
        }
        let mut file = Npz::with_capacity(bytes as usize + SPARE_BYTES);
        for (step, network) in networks {
            let passed = |(_, inputs): (_, Matrix)| network.activations(&inputs).split_off(from);
            let pieces: Vec<Vec<Matrix>> = self.data.pieces(&rows).map(passed).collect();
            for (place, name) in network.names().skip(from).enumerate() {
                file.matrix(&format!("step_{step}/{name}"), &Vec::from_iter(pieces.iter().map(|piece| &piece[place])))?;
            }
        }
        let class = |&row: &usize| self.data.classes[self.labels[row] as usize].as_str();
        file.strings("labels", &Vec::from_iter(rows.iter().map(class)))?;
        file.finish()
    }

    /// The first rows of each class, as many as the paired test's folds take.
    fn of_each_class(&self, rows: &[usize]) -> Vec<usize> {
        let mut room = vec![Settings::default().folds * FOLD_SIZES.end(); self.data.classes.len()];
        let mut is_taken = |row: usize| {
            let room = &mut room[self.labels[row] as usize];
            std::mem::replace(room, room.saturating_sub(1)) > 0
        };
        rows.iter().copied().filter(|&row| is_taken(row)).collect()
    }
}
