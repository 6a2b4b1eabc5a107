//! What the analyses with certificates stand on: the rows of a session, or the clouds of a saved result.

use super::baselines::{self, Measured};
use crate::cache::Run;
use crate::classes::{self, Chosen, Limits, listed};
use crate::layer::{Drawn, Layer};
use crate::runner::Runner;
use crate::watch::{Meter, on_pool};
use crate::{Error, Session, Watch};
use eulerscope_core::{pca, sample};
use eulerscope_types::{FOLD_SIZES, Note, POINTS, Reading, Sample, Settings, Stage};

/// The effective rank of a layer with more features than this is taken from this many rows.
const WIDE: usize = 2_000;

/// A sample of some classes in one layer.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub layer: usize,
    pub places: &'a [usize],
    pub settings: &'a Settings,
    /// Folds take more rows than a test.
    pub for_folds: bool,
}

impl Draw<'_> {
    /// The most rows of one class.
    pub fn most_rows(&self) -> usize {
        match self.settings {
            Settings { folds, points, .. } if self.for_folds => folds * points.min(FOLD_SIZES.end()),
            Settings { sample: Sample::All, .. } => *POINTS.end(),
            Settings { points, .. } => *points,
        }
    }
}

/// Is given the drawn classes, what their jobs run on, and the jobs that have finished before.
pub type Work<'a> = &'a mut dyn FnMut(&[Drawn], Runner, &mut Run) -> Result<(), Error>;

pub trait Data {
    fn reading(&self) -> &Reading;
    fn confusion(&self) -> Option<&[f64]>;
    fn effective_rank(&mut self, layer: usize, settings: &Settings, watch: &dyn Watch) -> Result<Option<f64>, Error>;
    /// The baselines of a layer, where its rows are at hand.
    fn measure(&mut self, draw: Draw, watch: &dyn Watch) -> Result<Option<Measured>, Error>;
    /// Adds to `notes` what the user should know of the rows.
    fn draw(&mut self, draw: Draw, notes: &mut Vec<Note>, watch: &dyn Watch, work: Work) -> Result<(), Error>;
}

impl dyn Data + '_ {
    /// Checks the settings and the classes of a request.
    pub fn choose(&self, wanted: Option<&[String]>, limits: Limits, settings: &Settings) -> Result<Chosen, Error> {
        settings.check().map_err(Error::Refused)?;
        classes::choose(&self.reading().classes, wanted, limits)
    }

    pub fn layer(&self, name: &str) -> Result<usize, Error> {
        let Reading { layers, questions, .. } = self.reading();
        if let Some(question) = questions.first() {
            return Err(Error::Refused(question.text.clone()));
        }
        layers.iter().position(|layer| layer.name == name).ok_or_else(|| {
            let names = listed(layers.iter().map(|layer| &layer.name));
            Error::Refused(format!("There is no layer \"{name}\". The layers are {names}."))
        })
    }
}

impl Data for Session {
    fn reading(&self) -> &Reading {
        self.dataset.reading()
    }

    fn confusion(&self) -> Option<&[f64]> {
        self.dataset.confusion()
    }

    fn effective_rank(&mut self, index: usize, settings: &Settings, watch: &dyn Watch) -> Result<Option<f64>, Error> {
        let count = if self.reading().layers[index].features > WIDE { WIDE } else { sample::FITTED_ROWS };
        let layer = Layer::open((&self.dataset, &mut self.survey), index, settings, &mut Vec::new(), watch)?;
        let numbers = layer.some_rows(count);
        let rows = match layer.read(numbers.clone(), watch) {
            // A layer too wide for so many rows still has its other numbers.
            Err(Error::Refused(_)) => return Ok(None),
            rows => rows?,
        };
        Ok(on_pool(watch, |watch| {
            let meter = Meter::start(watch, Stage::Projecting);
            pca::effective_rank(&rows.pick(&numbers), &|fraction| meter.reach(fraction))
        })?)
    }

    fn measure(&mut self, draw: Draw, watch: &dyn Watch) -> Result<Option<Measured>, Error> {
        baselines::measure(self, draw, watch)
    }

    fn draw(&mut self, draw: Draw, notes: &mut Vec<Note>, watch: &dyn Watch, work: Work) -> Result<(), Error> {
        let Draw { layer: index, places, settings, for_folds } = draw;
        let layer = Layer::open((&self.dataset, &mut self.survey), index, settings, notes, watch)?;
        let drawn = if for_folds {
            let most = draw.most_rows();
            let mut drawn = layer.draw(places, most);
            drawn.iter_mut().for_each(|class| class.rows.truncate(most));
            drawn
        } else {
            layer.draw_for_tests(places)?
        };
        work(
            &drawn,
            Runner { settings, load: &|watch| Ok(layer.load(&drawn, watch)?) },
            self.cache.run(index, settings),
        )
    }
}
