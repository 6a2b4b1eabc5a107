//! Large inputs: read in slices, with progress and cancel.

use crate::support::*;
use eulerscope_files::{Dataset, Error, Input, Source};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An `.npy` of any size whose 32-bit elements count up in the order of storage.
struct Counting {
    header: Vec<u8>,
    elements: u64,
    calls: AtomicU64,
    bytes_read: AtomicU64,
}

fn counting(shape: &[usize], fortran_order: bool) -> (Arc<Counting>, [Input; 1]) {
    let (header, elements) = (npy_header("<u4", shape, fortran_order), shape.iter().product::<usize>() as u64);
    let source = Arc::new(Counting { header, elements, calls: 0.into(), bytes_read: 0.into() });
    (source.clone(), [Input { name: "large.npy".into(), source }])
}

impl Source for Counting {
    fn size(&self) -> u64 {
        self.header.len() as u64 + 4 * self.elements
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.calls.fetch_add(1, Relaxed);
        self.bytes_read.fetch_add(buffer.len() as u64, Relaxed);
        for (position, byte) in (offset..).zip(buffer) {
            *byte = match position.checked_sub(self.header.len() as u64) {
                Some(at) => ((at / 4) >> (at % 4 * 8)) as u8,
                None => self.header[position as usize],
            };
        }
        Ok(())
    }
}

#[test]
fn a_few_rows_of_five_gigabytes_take_a_few_small_reads() {
    let (source, inputs) = counting(&[1_250_000, 1024], false);
    let rows = [3, 600_000, 1_249_999];
    let found = try_rows(&open(&inputs, &[]), 0, &rows).unwrap();
    assert_eq!(found.iter().map(|row| row[1023]).collect::<Vec<_>>(), rows.map(|row| (row * 1024 + 1023) as f64));
    assert!(source.bytes_read.load(Relaxed) < 1 << 20);
}

#[test]
fn either_order_is_read_once_and_in_large_slices() {
    for (shape, fortran_order) in [([700_000, 9], false), ([700_000, 9], true), ([30, 200_000], true)] {
        let (source, inputs) = counting(&shape, fortran_order);
        let data = open(&inputs, &[]);
        let (row_step, step) = if fortran_order { (1, shape[0]) } else { (shape[1], 1) };
        let (mut shares, mut visited) = (Vec::new(), 0);
        let pace = &mut |share| {
            shares.push(share);
            true
        };
        source.bytes_read.store(0, Relaxed);
        data.read_rows(0, &all_rows(&data), pace, &mut |row, features| {
            assert!(features.iter().enumerate().all(|(i, &value)| value == (row * row_step + i * step) as f64));
            visited += 1;
        })
        .unwrap();
        assert_eq!(visited, shape[0]);
        assert!(source.calls.load(Relaxed) < 60 && source.bytes_read.load(Relaxed) < 2 * source.size(), "{shape:?}");
        assert!(
            shares.len() >= 6 && shares.is_sorted() && (0.7..=1.0).contains(&shares[shares.len() - 1]),
            "{shares:?}"
        );
    }
}

#[test]
fn a_compressed_stack_is_read_in_any_order() {
    let (rows, width) = (3000, 1000);
    let stack = floats(&[3, rows, width], |i| (i / width) as f32);
    let data = open(&[archive("stack.npz", &[("hidden", stack), ("labels", alternating(rows as i64))])], &[]);
    for layer in [2, 0, 2, 1] {
        let found = try_rows(&data, layer, &[1, 2999]).unwrap();
        assert_eq!([found[0][0], found[1][999]], [1, 2999].map(|row| (layer * rows + row) as f64));
    }
}

#[test]
fn a_long_table_is_read_at_scattered_rows() {
    let text: String = (0..200_000).map(|row| format!("{row}.5,-{row}.25,c{}\r\n", row % 1500)).collect();
    let data = open(&[file("long.csv", format!("a,b,label\r\n{text}"))], &[]);
    assert_eq!(data.reading().classes.len(), 1500);
    let rows = [0, 7, 8, 120_000, 199_999];
    assert_eq!(try_rows(&data, 0, &rows).unwrap(), rows.map(|row| [row as f64 + 0.5, -(row as f64) - 0.25]));
}

#[test]
fn a_hundred_layers_at_fifty_checkpoints_open() {
    let names: Vec<String> = (0..100).map(|layer| format!("block{layer}")).collect();
    let mut arrays: Vec<_> = names.iter().map(|name| (name.as_str(), ramp(&[4, 2]))).collect();
    arrays.push(("labels", alternating(4)));
    let bytes = npz(&arrays);
    let data = open(&(0..50).map(|epoch| file(&format!("epoch_{epoch}.npz"), bytes.clone())).collect::<Vec<_>>(), &[]);
    assert_eq!((layer_names(&data).len(), layer_names(&data)[4998]), (5000, "epoch_49/block98"));
}

#[test]
fn opening_and_reading_can_be_cancelled_at_any_call() {
    for path in ["formats/compressed.npz", "formats/dict.pt", "formats/pandas_index.csv", "formats/list_column.parquet"]
    {
        for allowed in 0.. {
            let mut calls = 0;
            let pace = &mut |_| {
                calls += 1;
                calls <= allowed
            };
            let outcome = Dataset::open(&[fixture(path)], &[], pace)
                .and_then(|data| data.read_rows(0, &[5], pace, &mut |_, _| {}));
            assert_eq!(matches!(outcome, Err(Error::Cancelled)), calls > allowed, "{path} after {allowed}");
            if outcome.is_ok() {
                break;
            }
        }
    }
}

#[test]
fn input_past_a_limit_is_refused_before_it_is_read() {
    for (shape, limit) in [([60_000_000, 2], "50000000 rows"), ([4, 40_000_000], "values in one example")] {
        let (source, inputs) = counting(&shape, false);
        assert_refused(&inputs, &[], &["large.npy", limit]);
        assert!(source.bytes_read.load(Relaxed) < 1 << 20);
    }
}
