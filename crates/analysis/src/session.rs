//! One opened data set, and the requests that it answers.

use crate::cache::Cache;
use crate::classes::{self, listed};
use crate::pair::Drawn;
use crate::rows::Rows;
use crate::survey::Survey;
use crate::watch::{Meter, Watch, on_pool};
use crate::{Error, Input, pairs, ranking};
use eulerscope_core::pca::Axes;
use eulerscope_core::{family, sample};
use eulerscope_files::Dataset;
use eulerscope_types::{
    Choice, Event, LayerReport, POINTS, PairsRequest, Projection, Reading, Sample, Scatter, Settings, Stage, Test,
};

/// Rows in the scatter plot of a layer without labels.
const SCATTERED_ROWS: usize = 2_000;

pub struct Session {
    dataset: Dataset,
    survey: Survey,
    cache: Cache,
}

impl Session {
    pub fn open(inputs: &[Input], choices: &[Choice], watch: &dyn Watch) -> Result<Self, Error> {
        let meter = Meter::start(watch, Stage::Opening);
        let dataset = Dataset::open(inputs, choices, &mut |fraction| meter.reach(fraction))?;
        let skip_bad_rows = choices.iter().rfind(|choice| matches!(choice, Choice::SkipBadRows(_)));
        let survey = Survey::new(skip_bad_rows == Some(&Choice::SkipBadRows(true)));
        Ok(Self { dataset, survey, cache: Cache::default() })
    }

    pub fn reading(&self) -> &Reading {
        self.dataset.reading()
    }

    /// A request that no layer could answer is an error. A fault of this layer alone is set in its report.
    pub fn pairs(&mut self, request: &PairsRequest, watch: &dyn Watch) -> Result<LayerReport, Error> {
        request.settings.check().map_err(Error::Refused)?;
        let layer = self.layer(&request.layer)?;
        let (places, note) = classes::choose(&self.reading().classes, request.classes.as_deref())?;
        let mut report = LayerReport {
            name: request.layer.clone(),
            classes: places.iter().map(|&place| self.reading().classes[place].name.clone()).collect(),
            notes: note.into_iter().collect(),
            ..LayerReport::default()
        };
        watch.emit(Event::Planned(report.classes.clone()));
        match self.test_pairs(layer, &places, &request.settings, &mut report, watch) {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(Error::Refused(cause)) => report.error = Some(cause),
            Ok(()) => {
                report.notes.extend(family::judge(&mut report.tests, &request.settings));
                report.rankings = ranking::rankings(&report.tests);
            }
        }
        Ok(report)
    }

    /// A sample of the layer's rows on its first two principal axes. It needs no labels.
    pub fn scatter(&mut self, layer: &str, watch: &dyn Watch) -> Result<Scatter, Error> {
        let (layer, settings) = (self.layer(layer)?, Settings { sample: Sample::All, dims: 2, ..Settings::default() });
        let (census, usable) = self.survey.usable_rows(&self.dataset, layer, &settings, &mut Vec::new(), watch)?;
        let numbers = sample::of_layer(usable, SCATTERED_ROWS, settings.seed);
        let rows = Rows::read(&self.dataset, layer, census, numbers.clone(), watch)?;
        let mut points = fit(&rows, &numbers, settings.dims, watch)?.project(&rows.pick(&numbers)).1;
        points.as_flattened_mut().iter_mut().for_each(|length| *length *= rows.unit);
        Ok(Scatter { points, rows: numbers })
    }

    fn layer(&self, name: &str) -> Result<usize, Error> {
        let Reading { layers, questions, .. } = self.reading();
        if let Some(question) = questions.first() {
            return Err(Error::Refused(question.text.clone()));
        }
        layers.iter().position(|layer| layer.name == name).ok_or_else(|| {
            let names = listed(layers.iter().map(|layer| &layer.name));
            Error::Refused(format!("There is no layer \"{name}\". The layers are {names}."))
        })
    }

    fn test_pairs(
        &mut self,
        layer: usize,
        places: &[usize],
        settings: &Settings,
        report: &mut LayerReport,
        watch: &dyn Watch,
    ) -> Result<(), Error> {
        let dataset = &self.dataset;
        let (census, usable) = self.survey.usable_rows(dataset, layer, settings, &mut report.notes, watch)?;
        let drawn = draw(dataset, places, &usable, settings)?;
        let all: Vec<[&Drawn; 2]> =
            drawn.iter().enumerate().flat_map(|(i, a)| drawn[i + 1..].iter().map(move |b| [a, b])).collect();
        let key = |pair: &[&Drawn; 2]| pair.map(|class| class.place);

        let finished = self.cache.run(layer, settings);
        all.iter().filter_map(|pair| finished.get(&key(pair))).for_each(|result| pairs::announce(result, watch));
        let pending: Vec<_> = all.iter().copied().filter(|pair| !finished.contains_key(&key(pair))).collect();
        if !pending.is_empty() {
            let fitted = (settings.projection == Projection::Layer)
                .then(|| sample::of_layer(usable, sample::FITTED_ROWS, settings.seed));
            let needed = drawn.iter().map(|class| &class.rows).chain(&fitted).flatten().copied().collect();
            let rows = Rows::read(dataset, layer, census, needed, watch)?;
            let axes = fitted.map(|numbers| fit(&rows, &numbers, settings.dims, watch)).transpose()?;
            on_pool(watch, |watch| pairs::run(&pending, &rows, axes.as_ref(), settings, finished, watch))?;
        }

        let classes = dataset.reading().classes.len();
        let confusions = |[a, b]: [usize; 2]| dataset.confusion().map(|c| c[a * classes + b] + c[b * classes + a]);
        let test = |pair| Test { confusions: confusions(pair), ..finished[&pair].0.clone() };
        report.tests = all.iter().map(key).map(test).collect();
        Ok(())
    }
}

/// The sample of each class at `places`.
fn draw<'a>(
    dataset: &'a Dataset,
    places: &[usize],
    usable: &[usize],
    settings: &Settings,
) -> Result<Vec<Drawn<'a>>, Error> {
    let (classes, labels) = (&dataset.reading().classes, dataset.labels().unwrap_or_default());
    let mut members = vec![Vec::new(); classes.len()];
    usable.iter().for_each(|&row| members[labels[row] as usize].push(row));
    let draw_one = |&place: &usize| {
        let (name, members) = (classes[place].name.as_str(), std::mem::take(&mut members[place]));
        let rows = sample::of_class(members, name, settings.sample, settings.points, settings.seed);
        let (count, most) = (rows.len(), *POINTS.end());
        if count > most {
            let advice = "Take a random sample, or the first rows.";
            return Err(Error::Refused(format!(
                "Class {name} has {count} rows, and a test takes at most {most}. {advice}"
            )));
        }
        Ok(Drawn { place, name, rows })
    };
    places.iter().map(draw_one).collect()
}

fn fit(rows: &Rows, numbers: &[usize], dims: usize, watch: &dyn Watch) -> Result<Axes, Error> {
    Ok(on_pool(watch, |watch| {
        let meter = Meter::start(watch, Stage::Projecting);
        Axes::fit(&rows.pick(numbers), None, dims, &|fraction| meter.reach(fraction))
    })?)
}
