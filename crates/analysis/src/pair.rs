//! From the rows of two classes to their test.

use crate::rows::Rows;
use eulerscope_core::pca::{Axes, Gram};
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Pace, cheap, permutation, sample};
use eulerscope_types::{Evidence, Scatter, Settings, Test, Untestable};

/// A class, and the rows drawn from it.
pub struct Drawn<'a> {
    /// Among all the classes of the data set.
    pub place: usize,
    pub name: &'a str,
    pub rows: Vec<usize>,
}

/// Projects on `layer_axes`, or else on axes fitted to the pair.
pub fn test(
    pair: [&Drawn; 2],
    rows: &Rows,
    layer_axes: Option<&Axes>,
    settings: &Settings,
    pace: Pace,
) -> Result<(Test, Evidence), Cancelled> {
    let names = pair.map(|class| class.name);
    let (classes, sizes) =
        (names.map(String::from).to_vec(), sample::sizes(&pair.map(|c| c.rows.len()), settings.sample));
    if sizes.iter().any(|&size| size < 2) {
        return Ok((
            Test { classes, sizes, untestable: Some(Untestable::TooFewRows), ..Test::default() },
            Evidence::default(),
        ));
    }
    let (numbers, split) = ([&pair[0].rows[..sizes[0]], &pair[1].rows[..sizes[1]]].concat(), sizes[0]);
    let (pooled, unit) = (rows.pick(&numbers), rows.unit);
    let only_cancel = |_| pace(0.0);
    let gram = Gram::new(&pooled, &only_cancel)?;
    let axes = match layer_axes {
        Some(axes) => axes,
        None => &Axes::fit(&pooled, Some(&gram), settings.dims, &only_cancel)?,
    };
    let (cloud, points) = axes.project(&pooled);
    let projection = axes.summary(&pooled, &gram, &cloud, split);
    let unprojected = cheap::unprojected(pooled.len(), split, |a, b| gram.distance_sq(a, b));
    drop(gram);

    let (r_max, stream) = (settings.r_max.map(|r| r / unit), &mut Stream::new(settings.seed, "relabelings", &names));
    let (mut test, mut evidence) = permutation::test(&cloud, &sizes, r_max, settings.relabelings, stream, pace)?;
    if test.untestable != Some(Untestable::PointsCoincide) {
        test.cheap = Some(cheap::statistics(&cloud, split, unit));
        (test.projection, test.unprojected) = (Some(projection), Some(unprojected));
    }
    evidence.scatter = Scatter { points, rows: numbers };

    let lengths =
        [&mut test.r_max, &mut test.first_contact, &mut test.mass, &mut test.finer_r_max].into_iter().flatten();
    let drawn = evidence.null_masses.iter_mut().chain(evidence.scatter.points.as_flattened_mut());
    lengths.chain(drawn).for_each(|length| *length *= unit);
    Ok((Test { classes, sizes, ..test }, evidence))
}
