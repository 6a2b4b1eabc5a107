//! One layer under some settings: its usable rows, the classes' samples, and those rows in memory.

use crate::Error;
use crate::census::Census;
use crate::rows::Rows;
use crate::survey::Survey;
use crate::watch::{Meter, Watch, on_pool};
use eulerscope_core::pca::{Axes, Gram};
use eulerscope_core::random::Stream;
use eulerscope_core::{Cancelled, Pace, sample};
use eulerscope_files::Dataset;
use eulerscope_types::{Note, POINTS, Projection, Settings, Stage};
use std::borrow::Cow;
use std::cell::OnceCell;

/// A class, and the rows drawn from it.
pub struct Drawn {
    /// Among all the classes of the data set.
    pub place: usize,
    pub name: String,
    pub rows: Vec<usize>,
}

pub struct Loaded {
    pub rows: Rows,
    /// Present with the `layer` projection.
    pub layer_axes: Option<Axes>,
}

impl Loaded {
    /// The layer's axes, or else axes fitted on the rows with these numbers, whose `gram` may be at hand.
    pub fn axes(
        &self,
        numbers: &[usize],
        gram: Option<&Gram>,
        dims: usize,
        pace: Pace,
    ) -> Result<Cow<'_, Axes>, Cancelled> {
        match &self.layer_axes {
            Some(axes) => Ok(Cow::Borrowed(axes)),
            None => Axes::fit(&self.rows.pick(numbers), gram, dims, pace).map(Cow::Owned),
        }
    }
}

pub struct Layer<'a> {
    dataset: &'a Dataset,
    index: usize,
    census: &'a Census,
    usable: Vec<usize>,
    settings: &'a Settings,
    loaded: OnceCell<Loaded>,
}

impl<'a> Layer<'a> {
    /// Adds to `notes` what the user should know of the rows.
    pub fn open(
        (dataset, survey): (&'a Dataset, &'a mut Survey),
        index: usize,
        settings: &'a Settings,
        notes: &mut Vec<Note>,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        notes.extend(settings.shuffle_labels.then_some(Note::ShuffledLabels));
        let (census, usable) = survey.usable_rows(dataset, index, settings, notes, watch)?;
        Ok(Self { dataset, index, census, usable, settings, loaded: OnceCell::new() })
    }

    /// Up to `count` rows, whatever their labels, ascending.
    pub fn some_rows(&self, count: usize) -> Vec<usize> {
        sample::of_layer(self.usable.clone(), count, self.settings.seed)
    }

    /// Up to `points` rows of each class at `places`, or with the `all` sample, every row.
    pub fn draw(&self, places: &[usize], points: usize) -> Vec<Drawn> {
        let (classes, labels) = (&self.dataset.reading().classes, self.dataset.labels().unwrap_or_default());
        let Settings { sample, seed, shuffle_labels, .. } = *self.settings;
        let mut labels: Vec<u32> = self.usable.iter().map(|&row| labels[row]).collect();
        if shuffle_labels {
            Stream::new(seed, "shuffled labels", &[]).shuffle(&mut labels);
        }
        let mut members = vec![Vec::new(); classes.len()];
        self.usable.iter().zip(labels).for_each(|(&row, label)| members[label as usize].push(row));
        let draw_one = |&place: &usize| {
            let (name, members) = (classes[place].name.clone(), std::mem::take(&mut members[place]));
            Drawn { place, rows: sample::of_class(members, &name, sample, points, seed), name }
        };
        places.iter().map(draw_one).collect()
    }

    /// The samples for tests at the settings' number of points.
    pub fn draw_for_tests(&self, places: &[usize]) -> Result<Vec<Drawn>, Error> {
        let (drawn, most) = (self.draw(places, self.settings.points), *POINTS.end());
        match drawn.iter().find(|class| class.rows.len() > most) {
            None => Ok(drawn),
            Some(Drawn { name, rows, .. }) => Err(Error::Refused(format!(
                "Class {name} has {} rows, and a test takes at most {most}. Take a random sample, or the first rows.",
                rows.len()
            ))),
        }
    }

    pub fn read(&self, numbers: Vec<usize>, watch: &dyn Watch) -> Result<Rows, Error> {
        Rows::read(self.dataset, self.index, self.census, numbers, watch)
    }

    /// Reads the rows of `drawn` and fits the layer's axes, unless an earlier call has.
    pub fn load(&self, drawn: &[Drawn], watch: &dyn Watch) -> Result<&Loaded, Error> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        let Settings { projection, dims, .. } = *self.settings;
        let fitted = (projection == Projection::Layer).then(|| self.some_rows(sample::FITTED_ROWS));
        let rows =
            self.read(drawn.iter().map(|class| &class.rows).chain(&fitted).flatten().copied().collect(), watch)?;
        let layer_axes = fitted.map(|numbers| fit(&rows, &numbers, dims, watch)).transpose()?;
        Ok(self.loaded.get_or_init(|| Loaded { rows, layer_axes }))
    }
}

pub fn fit(rows: &Rows, numbers: &[usize], dims: usize, watch: &dyn Watch) -> Result<Axes, Error> {
    Ok(on_pool(watch, |watch| {
        let meter = Meter::start(watch, Stage::Projecting);
        Axes::fit(&rows.pick(numbers), None, dims, &|fraction| meter.reach(fraction))
    })?)
}
