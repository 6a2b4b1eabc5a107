//! From the rows of a job to its cloud.

use super::{Job, Purpose};
use crate::Error;
use crate::layer::Loaded;
use eulerscope_core::pca::Gram;
use eulerscope_core::permutation::Labelings;
use eulerscope_core::{Cloud, Pace, reach};
use eulerscope_types::{ProjectionSummary, Scatter, Settings, Unprojected};

/// Where jobs get their clouds.
pub trait Clouds: Sync {
    /// What a length of 1 in the clouds is in the layer's own terms.
    fn unit(&self) -> f64;

    /// The job's points, class after class. They are described if `labelings` are given, and the rows are at hand.
    fn project(
        &self,
        job: &Job,
        settings: &Settings,
        labelings: Option<&Labelings>,
        pace: Pace,
    ) -> Result<(Cloud, Option<Description>), Error>;
}

/// The parts of a certificate that take the rows, and not just the cloud.
pub struct Description {
    pub projection: ProjectionSummary,
    /// Of a pair.
    pub unprojected: Option<Unprojected>,
    pub scatter: Scatter,
    pub ids: Vec<String>,
}

impl Clouds for Loaded {
    fn unit(&self) -> f64 {
        self.rows.unit
    }

    fn project(
        &self,
        job: &Job,
        settings: &Settings,
        labelings: Option<&Labelings>,
        pace: Pace,
    ) -> Result<(Cloud, Option<Description>), Error> {
        let numbers = job.numbers(&job.members, settings);
        let rows = self.rows.pick(&numbers);
        // A fit rounds otherwise with a Gram matrix, so that choice must not depend on who asks.
        let is_test = matches!(job.purpose, Purpose::Certificate | Purpose::Quotient);
        let fits_on_gram = is_test && job.within.len() == job.members.len() && self.layer_axes.is_none();
        let gram = (fits_on_gram || labelings.is_some()).then(|| Gram::new(&rows, pace)).transpose()?;
        let axes = self.axes(&fitted(job, settings), gram.as_ref().filter(|_| fits_on_gram), settings.dims, pace)?;
        let (cloud, points) = axes.project(&rows);
        let description = labelings.zip(gram).map(|(labelings, gram)| Description {
            projection: axes.summary(&rows, &gram, &cloud, labelings.sizes()),
            unprojected: (job.members.len() == 2).then(|| reach::unprojected(labelings, |a, b| gram.distance_sq(a, b))),
            ids: self.rows.ids(&numbers),
            scatter: Scatter { points, rows: numbers },
        });
        Ok((cloud, description))
    }
}

/// The rows on which a job's own axes are fitted: class after class, or fold after fold.
fn fitted(job: &Job, settings: &Settings) -> Vec<usize> {
    if job.purpose != Purpose::Folds {
        return job.numbers(&job.within, settings);
    }
    let size = job.fold_size(settings);
    let in_fold = |fold: usize| job.members.iter().flat_map(move |class| &class.rows[fold * size..][..size]);
    (0..settings.folds).flat_map(in_fold).copied().collect()
}
