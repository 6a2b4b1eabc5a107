//! From the rows of some classes to their test.

use crate::layer::{Drawn, Loaded};
use eulerscope_core::pca::{Axes, Gram, Row};
use eulerscope_core::permutation::{self, Labelings};
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Cloud, Pace, cheap, reach, sample};
use eulerscope_types::{Evidence, Projection, Scatter, Settings, Test, Untestable};

/// One test.
#[derive(Clone)]
pub struct Job<'a> {
    pub members: Vec<&'a Drawn>,
    /// The classes whose projection and size the members take: themselves, or a triple that they are part of.
    pub within: Vec<&'a Drawn>,
    pub relabelings: usize,
}

/// Under the same settings, jobs with the same key have the same result.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    members: Vec<usize>,
    sizes: Vec<usize>,
    fitted_on: Vec<usize>,
    relabelings: usize,
}

impl<'a> Job<'a> {
    pub fn of(members: Vec<&'a Drawn>, settings: &Settings) -> Self {
        Self { within: members.clone(), members, relabelings: settings.relabelings }
    }

    pub fn key(&self, settings: &Settings) -> Key {
        let places = |classes: &[&Drawn]| classes.iter().map(|class| class.place).collect();
        Key {
            members: places(&self.members),
            sizes: self.sizes(settings),
            fitted_on: places(if settings.projection == Projection::Pair { &self.within } else { &[] }),
            relabelings: self.relabelings,
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.members.iter().map(|class| class.name.clone()).collect()
    }

    pub fn sizes(&self, settings: &Settings) -> Vec<usize> {
        self.members.iter().map(|class| self.rows_of(class, settings).len()).collect()
    }

    fn rows_of(&self, class: &'a Drawn, settings: &Settings) -> &'a [usize] {
        sample::for_test(&class.rows, self.within.iter().map(|class| class.rows.len()), settings.sample)
    }

    /// The row numbers of `classes`, class after class.
    pub fn numbers(&self, classes: &[&'a Drawn], settings: &Settings) -> Vec<usize> {
        classes.iter().flat_map(|class| self.rows_of(class, settings)).copied().collect()
    }

    pub fn labelings(&self, purpose: &str, sizes: &[usize], settings: &Settings) -> Labelings {
        let names: Vec<&str> = self.members.iter().map(|class| class.name.as_str()).collect();
        Labelings::new(sizes, self.relabelings, Stream::new(settings.seed, purpose, &names))
    }

    pub fn run(&self, loaded: &Loaded, settings: &Settings, pace: Pace) -> Result<(Test, Evidence), Cancelled> {
        let (sizes, unit, only_cancel) = (self.sizes(settings), loaded.rows.unit, &|_| pace(0.0));
        let named = |test: Test| Test { classes: self.names(), sizes: sizes.clone(), ..test };
        let untestable = |cause| Ok((named(Test { untestable: Some(cause), ..Test::default() }), Evidence::default()));
        if sizes.iter().any(|&size| size < 2) {
            return untestable(Untestable::TooFewRows);
        }
        let numbers = self.numbers(&self.members, settings);
        let pooled = loaded.rows.pick(&numbers);
        let gram = Gram::new(&pooled, only_cancel)?;
        let own_gram = (self.within.len() == self.members.len()).then_some(&gram);
        let axes = loaded.axes(&self.numbers(&self.within, settings), own_gram, settings.dims, only_cancel)?;
        let (cloud, points) = axes.project(&pooled);
        let Some(growth) = permutation::growth(&cloud, settings, unit) else {
            return untestable(Untestable::PointsCoincide);
        };
        let labelings = self.labelings("relabelings", &sizes, settings);
        let described = describe(&pooled, gram, &axes, &cloud, &labelings, unit);

        let (test, mut evidence) = permutation::test(&cloud, &labelings, growth, pace)?;
        let Test { cheap, projection, unprojected, .. } = described;
        let mut test = Test { cheap, projection, unprojected, ..named(test) };
        if let Some(ambient) = test.unprojected.as_mut().filter(|ambient| ambient.first_contact > 0.0) {
            ambient.tightness = Some(permutation::half_least_gap(&cloud, sizes[0]) / ambient.first_contact);
        }
        evidence.neighbour_rates = cheap::neighbour_rates(&sizes, |a, b| cloud.distance_sq(a, b));
        evidence.ids = loaded.rows.ids(&numbers);
        evidence.scatter = Scatter { points, rows: numbers };
        lengths(&mut test, &mut evidence).for_each(|length| *length *= unit);
        Ok((test, evidence))
    }
}

/// The parts of a test that need no profile. Takes `gram`, so that it is freed before the engine starts.
fn describe(rows: &[&Row], gram: Gram, axes: &Axes, cloud: &Cloud, labelings: &Labelings, unit: f64) -> Test {
    let mut test = Test { projection: Some(axes.summary(rows, &gram, cloud, labelings.sizes())), ..Test::default() };
    if let [split, _] = *labelings.sizes() {
        test.cheap = Some(cheap::statistics(cloud, split, unit));
        test.unprojected = Some(reach::unprojected(labelings, |a, b| gram.distance_sq(a, b)));
    }
    test
}

fn lengths<'a>(test: &'a mut Test, evidence: &'a mut Evidence) -> impl Iterator<Item = &'a mut f64> {
    let own = [&mut test.r_max, &mut test.first_contact, &mut test.mass, &mut test.finer_r_max].into_iter().flatten();
    let ambient = test.unprojected.iter_mut().map(|ambient| &mut ambient.first_contact);
    own.chain(ambient).chain(&mut evidence.null_masses).chain(evidence.scatter.points.as_flattened_mut())
}
