//! From the cloud of a job to its test.

use super::{Clouds, Description, Job, Purpose};
use crate::Error;
use eulerscope_core::{Pace, cheap, permutation};
use eulerscope_types::{Evidence, Settings, Test, Untestable};

impl Job<'_> {
    pub fn run(&self, clouds: &dyn Clouds, settings: &Settings, pace: Pace) -> Result<(Test, Evidence), Error> {
        let (sizes, unit, in_full) = (self.sizes(settings), clouds.unit(), self.purpose == Purpose::Certificate);
        let named = |test: Test| Test { classes: self.names(), sizes: sizes.clone(), ..test };
        let untestable = |cause| Ok((named(Test { untestable: Some(cause), ..Test::default() }), Evidence::default()));
        if !self.has_cloud(settings) {
            return untestable(Untestable::TooFewRows);
        }
        let labelings = self.labelings("relabelings", &sizes, settings);
        let (cloud, description) = clouds.project(self, settings, in_full.then_some(&labelings), &|_| pace(0.0))?;
        let Some(growth) = permutation::growth(&cloud, settings, unit) else {
            return untestable(Untestable::PointsCoincide);
        };
        let (mut test, mut evidence) = permutation::test(&cloud, &labelings, growth, pace)?;
        if !in_full {
            let Test { quotient, p_down, p_up, guard, untestable, .. } = test;
            return Ok((
                named(Test { quotient, p_down, p_up, guard, untestable, ..Test::default() }),
                Evidence::default(),
            ));
        }

        (test.cheap, evidence.neighbour_rates) = match sizes[..] {
            [split, _] => {
                let (statistics, rates) = cheap::statistics_and_rates(&cloud, split, unit);
                (Some(statistics), rates)
            }
            _ => (None, cheap::neighbour_rates(&cloud, &sizes)),
        };
        if let Some(Description { projection, unprojected, scatter, ids }) = description {
            (test.projection, test.unprojected, evidence.scatter, evidence.ids) =
                (Some(projection), unprojected, scatter, ids);
        }
        if let Some(ambient) = test.unprojected.as_mut().filter(|ambient| ambient.first_contact > 0.0) {
            // With the offset, the first contact is no longer half the least gap.
            let gap = test.first_contact.filter(|_| !settings.density_offset);
            let gap = gap.unwrap_or_else(|| permutation::half_least_gap(&cloud, sizes[0]));
            ambient.tightness = Some(gap / ambient.first_contact);
        }
        lengths(&mut test, &mut evidence).for_each(|length| *length *= unit);
        Ok((named(test), evidence))
    }
}

fn lengths<'a>(test: &'a mut Test, evidence: &'a mut Evidence) -> impl Iterator<Item = &'a mut f64> {
    let own = [&mut test.r_max, &mut test.first_contact, &mut test.mass, &mut test.finer_r_max].into_iter().flatten();
    let ambient = test.unprojected.iter_mut().map(|ambient| &mut ambient.first_contact);
    own.chain(ambient).chain(&mut evidence.null_masses).chain(evidence.scatter.points.as_flattened_mut())
}
