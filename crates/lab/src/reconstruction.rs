//! How much of its input a network's last hidden layer still holds.

use crate::matrix::{Matrix, add};
use crate::{Data, Network};
use nalgebra::DMatrix;

/// The ridge, over the mean of the units' sums of squares, so that the layer's scale does not matter.
const RIDGE: f64 = 1e-3;
/// The fit takes the cube of their number.
const MAX_UNITS: usize = 2_048;

/// The test rows' squared error under a ridge decoder fitted on `fitted`, over that of the fitted rows' mean.
/// None if the layer or the input is constant, or the layer too wide.
pub fn error(network: &Network, data: &Data, fitted: &[usize]) -> Option<f64> {
    let units = Some(network.head.inputs()).filter(|&units| units <= MAX_UNITS)?;
    let mut codes: Vec<Matrix> = data.pieces(fitted).map(|(_, inputs)| network.last_activations(&inputs)).collect();
    let to_origin = towards_origin(codes.iter().cloned(), fitted.len());
    let input_to_origin = towards_origin(data.pieces(fitted).map(|piece| piece.1), fitted.len());
    let (mut squares, mut products) = (Matrix::zeros(units, units), Matrix::zeros(units, data.features));
    for (codes, (_, inputs)) in codes.iter_mut().zip(data.pieces(fitted)) {
        codes.rows_mut().for_each(|code| add(code, &to_origin));
        squares.add_product(codes.transposed(), codes.plain());
        products.add_product(codes.transposed(), inputs.plain());
    }

    let doubles = |matrix: Matrix| DMatrix::from_row_slice(units, matrix.columns(), matrix.values()).cast::<f64>();
    let mut squares = doubles(squares);
    let ridge = RIDGE * squares.trace() / units as f64;
    (0..units).for_each(|unit| squares[(unit, unit)] += ridge);
    let solved = squares.cholesky()?.solve(&doubles(products));
    let decoder = Matrix::new(data.features, solved.transpose().iter().map(|&weight| -weight as f32).collect());

    let sum_of_squares = |matrix: &Matrix| matrix.values().iter().map(|&value| f64::from(value).powi(2)).sum::<f64>();
    let (mut left, mut all) = (0.0, 0.0);
    for (_, mut inputs) in data.pieces(&data.test) {
        let mut codes = network.last_activations(&inputs);
        codes.rows_mut().for_each(|code| add(code, &to_origin));
        inputs.rows_mut().for_each(|input| add(input, &input_to_origin));
        all += sum_of_squares(&inputs);
        inputs.add_product(codes.plain(), decoder.plain());
        left += sum_of_squares(&inputs);
    }
    Some(left / all).filter(|error| error.is_finite())
}

/// Minus the mean of the `count` rows of `pieces`.
fn towards_origin(pieces: impl Iterator<Item = Matrix>, count: usize) -> Vec<f32> {
    let mut sums = Vec::new();
    for piece in pieces {
        sums.resize(piece.columns(), 0.0);
        piece.rows().for_each(|row| sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f64::from(value)));
    }
    sums.into_iter().map(|sum| (-sum / count as f64) as f32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Values;
    use crate::dense::Dense;
    use eulerscope_core::random::Stream;

    #[test]
    fn the_error_is_the_variance_that_the_layer_does_not_see() {
        // Independent features of variances 1, 4 and 5, far from 0, of which the layer passes on the first two.
        let mut stream = Stream::new(0, "test", &[]);
        let values = (0..20_000).flat_map(|_| [1.0, 4.0, 5.0].map(|v: f64| (20.0 + v.sqrt() * stream.normal()) as f32));
        let (training, test) = (Vec::from_iter(0..10_000), Vec::from_iter(10_000..20_000));
        let (values, classes, labels, validation) = (Values::Singles(values.collect()), vec![], vec![], vec![]);
        let data = Data { values, features: 3, image: None, classes, labels, training, validation, test };
        let mut network = Network::new(3, &[2], 2, 0);
        network.layers[0].units = Dense::of(Matrix::new(2, vec![1.0, 1.0, 0.0, 1.0, 0.0, 0.0]));
        assert!((error(&network, &data, &data.training).unwrap() - 0.5).abs() < 0.02);
        network.layers[0].units = Dense::of(Matrix::zeros(3, 2));
        assert_eq!(error(&network, &data, &data.training), None);
    }
}
