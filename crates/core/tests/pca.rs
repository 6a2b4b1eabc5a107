//! The projection, on matrices built from known singular vectors.

use eulerscope_core::pca::{Axes, Gram, Row, effective_rank};
use eulerscope_core::random::Stream;
use nalgebra::DMatrix;

/// Rows with the given singular values about a mean of 3, and their exact principal scores.
fn built(count: usize, features: usize, singular: &[f64]) -> (Vec<Row>, DMatrix<f64>) {
    let mut stream = Stream::new(0, "matrix", &[]);
    let mut random = |rows, first: Option<f64>| {
        let entry = |_, column| first.filter(|_| column == 0).unwrap_or_else(|| stream.unit() - 0.5);
        DMatrix::from_fn(rows, singular.len() + 1, entry).qr().q().remove_column(0)
    };
    let scores = random(count, Some(1.0)) * DMatrix::from_diagonal(&singular.to_vec().into());
    let matrix = &scores * random(features, None).transpose();
    (matrix.row_iter().map(|row| Row::new(&row.iter().map(|x| x + 3.0).collect::<Vec<_>>())).collect(), scores)
}

/// The dimensions kept, and whether the last is well defined.
fn summary(rows: &[Row], dims: usize) -> (usize, bool) {
    let rows: Vec<&Row> = rows.iter().collect();
    let gram = Gram::new(&rows, &|_| true).unwrap();
    let axes = Axes::fit(&rows, Some(&gram), dims, &|_| true).unwrap();
    let summary = axes.summary(&rows, &gram, &axes.project(&rows).0, &[rows.len()]);
    (summary.dims, summary.well_defined)
}

#[test]
fn scores_are_accurate_for_every_shape_and_spectrum() {
    let slow: Vec<f64> = (0..60).map(|i| 0.99f64.powi(i)).collect();
    let steep: Vec<f64> = (0..8).map(|i| 0.2f64.powi(i)).collect();
    for (count, features, singular) in [(301, 70, &slow), (63, 5001, &slow), (10, 9, &steep), (500, 300, &steep)] {
        let (rows, scores) = built(count, features, singular);
        let rows: Vec<&Row> = rows.iter().collect();
        for gram in [None, Some(Gram::new(&rows, &|_| true).unwrap())] {
            let (cloud, _) = Axes::fit(&rows, gram.as_ref(), 6, &|_| true).unwrap().project(&rows);
            for axis in 0..6 {
                let errors = cloud.points().iter().enumerate().map(|(i, p)| p[axis].abs() - scores[(i, axis)].abs());
                let error = errors.fold(0.0, |worst: f64, error| worst.max(error.abs()));
                assert!(error < 1e-8 * singular[axis], "{count} × {features}, axis {axis}: {error:e}");
            }
        }
    }
}

#[test]
fn axes_without_variance_are_dropped() {
    assert_eq!(summary(&built(50, 20, &[3.0, 2.0, 1.0]).0, 5), (3, true));
    assert_eq!(summary(&vec![Row::new(&[0.1; 9]); 4], 5), (0, true));
}

#[test]
fn only_a_tie_across_the_cut_leaves_the_last_axis_undefined() {
    let (rows, _) = built(50, 20, &[3.0, 2.0, 2.0, 2.0, 1.0]);
    assert_eq!((summary(&rows, 3), summary(&rows, 4)), ((3, false), (4, true)));
}

#[test]
fn few_columns_are_only_centred() {
    let rows = [[1.0, 7.0, 0.0], [2.0, 7.0, 6.0], [6.0, 7.0, 3.0]].map(|row| Row::new(&row));
    let rows: Vec<&Row> = rows.iter().collect();
    let (cloud, _) = Axes::fit(&rows, None, 3, &|_| true).unwrap().project(&rows);
    assert_eq!((cloud.dims(), &cloud.points()[0][..3]), (2, &[-2.0, -3.0, 0.0][..]));
}

#[test]
fn the_bits_do_not_depend_on_the_threads() {
    let (rows, _) = built(400, 3000, &[5.0, 4.0, 3.0, 2.0, 1.0, 0.5]);
    let rows: Vec<&Row> = rows.iter().collect();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Axes::fit(&rows, None, 5, &|_| true).unwrap().project(&rows))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn the_effective_rank_follows_from_the_variances() {
    for (count, features) in [(50, 21), (21, 50)] {
        let (rows, _) = built(count, features, &[3.0, 2.0, 1.0]);
        let rank = effective_rank(&rows.iter().collect::<Vec<_>>(), &|_| true).unwrap().unwrap();
        assert!((rank - 14.0 * 14.0 / 98.0).abs() < 1e-12);
    }
}
