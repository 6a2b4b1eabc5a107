//! One test: which rows it takes. `projection` makes their cloud, and `certificate` tests that.

mod certificate;
mod projection;

pub use projection::{Clouds, Description};

use crate::layer::Drawn;
use eulerscope_core::permutation::Labelings;
use eulerscope_core::random::Stream;
use eulerscope_core::sample;
use eulerscope_types::{Projection, Sample, Settings};
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Job<'a> {
    pub members: Vec<&'a Drawn>,
    /// The classes whose projection and size the members take: themselves, or a triple that they are part of.
    pub within: Vec<&'a Drawn>,
    pub relabelings: usize,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Certificate,
    /// Only what a verdict and a ratio need.
    Quotient,
    Spectrum,
    Folds,
}

/// In one layer and under the same settings, jobs with the same subject have the same cloud.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Subject {
    pub classes: Vec<String>,
    pub sizes: Vec<usize>,
    /// Empty with the layer's axes.
    pub fitted_on: Vec<String>,
}

/// Those with the same key have the same result too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(Subject, Purpose, usize);

fn names(classes: &[&Drawn]) -> Vec<String> {
    classes.iter().map(|class| class.name.clone()).collect()
}

impl<'a> Job<'a> {
    pub fn of(members: Vec<&'a Drawn>, settings: &Settings) -> Self {
        Self { within: members.clone(), members, relabelings: settings.relabelings, purpose: Purpose::Certificate }
    }

    pub fn subject(&self, settings: &Settings) -> Subject {
        let fitted_on = names(if settings.projection == Projection::Pair { &self.within } else { &[] });
        Subject { classes: self.names(), sizes: self.sizes(settings), fitted_on }
    }

    pub fn key(&self, settings: &Settings) -> Key {
        Key(self.subject(settings), self.purpose, self.relabelings)
    }

    pub fn names(&self) -> Vec<String> {
        names(&self.members)
    }

    pub fn sizes(&self, settings: &Settings) -> Vec<usize> {
        self.members.iter().map(|class| self.rows_of(class, settings).len()).collect()
    }

    pub fn fold_size(&self, settings: &Settings) -> usize {
        self.sizes(settings)[0] / settings.folds
    }

    /// Whether each class has two rows, in each fold if there are folds.
    pub fn has_cloud(&self, settings: &Settings) -> bool {
        let least = if self.purpose == Purpose::Folds { 2 * settings.folds } else { 2 };
        self.sizes(settings).iter().all(|&size| size >= least)
    }

    fn rows_of(&self, class: &'a Drawn, settings: &Settings) -> &'a [usize] {
        let available = self.within.iter().map(|class| class.rows.len());
        if self.purpose != Purpose::Folds {
            return sample::for_test(&class.rows, available, settings.sample);
        }
        // However the rows were drawn, folds are of equal size.
        let rows = sample::for_test(&class.rows, available, Sample::First);
        &rows[..rows.len() - rows.len() % settings.folds]
    }

    /// The row numbers of `classes`, class after class.
    fn numbers(&self, classes: &[&'a Drawn], settings: &Settings) -> Vec<usize> {
        classes.iter().flat_map(|class| self.rows_of(class, settings)).copied().collect()
    }

    pub fn labelings(&self, purpose: &str, sizes: &[usize], settings: &Settings) -> Labelings {
        let names: Vec<&str> = self.members.iter().map(|class| class.name.as_str()).collect();
        Labelings::new(sizes, self.relabelings, Stream::new(settings.seed, purpose, &names))
    }
}
