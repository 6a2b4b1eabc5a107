//! Toy clouds, and the lessons on them.

use crate::range::within;
use crate::{BettiCurves, Evidence, Floor, Settings, Simplification, Test};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};
use std::ops::RangeInclusive;

pub const TOY_CLASS_NAMES: [&str; 4] = ["A", "B", "C", "D"];
pub const TOY_CLASSES: RangeInclusive<usize> = 2..=TOY_CLASS_NAMES.len();
pub const TOY_DIMS: RangeInclusive<usize> = 2..=6;
/// No more than the other views take by default, so that they test the very same points.
pub const TOY_POINTS: RangeInclusive<usize> = 5..=200;
pub const TOY_GAPS: RangeInclusive<f64> = 0.0..=4.0;
pub const TOY_SPREADS: RangeInclusive<f64> = 0.02..=1.2;
pub const TOY_SCALES: RangeInclusive<f64> = 0.25..=4.0;
pub const TOY_SHIFTS: RangeInclusive<f64> = -4.0..=4.0;
pub const LESSON_RADII: RangeInclusive<f64> = 0.0..=1.0;
pub const LESSON_SHUFFLES: RangeInclusive<usize> = 1..=199;
pub const LESSON_RUNS: RangeInclusive<usize> = 100..=2_000;
pub const SEARCH_STEPS: RangeInclusive<usize> = 0..=2_000;
/// The toy network's layers, the input first.
pub const TOY_LAYERS: RangeInclusive<usize> = 0..=4;
pub const TOY_TRAINING: RangeInclusive<usize> = 0..=300;
pub const STEPS_BETWEEN_SNAPSHOTS: usize = 50;

/// The shape of a toy's classes. With a gap of 0, each gives all classes one distribution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Generator {
    #[default]
    Blobs,
    Rings,
    Moons,
    Spirals,
    /// Each class is two blobs, opposite each other.
    Xor,
    /// Circles that link in three dimensions.
    Chain,
}

impl Generator {
    /// The gap and the spread that show it best.
    fn usual(self) -> (f64, f64) {
        match self {
            Self::Blobs => (2.0, 0.7),
            Self::Rings => (1.0, 0.02),
            Self::Moons | Self::Spirals | Self::Chain => (4.0, 0.16),
            Self::Xor => (4.0, 0.6),
        }
    }
}

/// The parameters of a toy data set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(default)]
pub struct Toy {
    pub generator: Generator,
    pub classes: usize,
    pub dims: usize,
    /// In each class.
    pub points: usize,
    /// How much the classes differ.
    pub gap: f64,
    /// The deviation of the Gaussian noise in every feature.
    pub spread: f64,
    /// Multiplies every feature.
    pub scale: f64,
    /// Multiplies the first feature alone.
    pub stretch: f64,
    /// How far the first classes are moved in the first two features, before those factors.
    pub shifts: Vec<[f64; 2]>,
    pub seed: u32,
}

impl Default for Toy {
    fn default() -> Self {
        Self::of(Generator::default())
    }
}

impl Toy {
    /// Two classes in the plane, or in space where the shape needs it.
    pub fn of(generator: Generator) -> Self {
        let ((gap, spread), dims) = (generator.usual(), if generator == Generator::Chain { 3 } else { 2 });
        let shifts = Vec::new();
        Self { generator, classes: 2, dims, points: 100, gap, spread, scale: 1.0, stretch: 1.0, shifts, seed: 0 }
    }

    pub fn shift(&self, class: usize) -> [f64; 2] {
        self.shifts.get(class).copied().unwrap_or_default()
    }

    /// What the first two features are multiplied by.
    pub fn factors(&self) -> [f64; 2] {
        [self.scale * self.stretch, self.scale]
    }

    /// The `usual` settings of a view, with room for every feature.
    pub fn settings(&self, usual: Settings) -> Settings {
        Settings { dims: usual.dims.max(self.dims), ..usual }
    }

    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        within("classes of a toy", self.classes, TOY_CLASSES)?;
        within("dimensions of a toy", self.dims, TOY_DIMS)?;
        within("points in a toy's class", self.points, TOY_POINTS)?;
        within("gap", self.gap, TOY_GAPS)?;
        within("spread", self.spread, TOY_SPREADS)?;
        within("scale", self.scale, TOY_SCALES)?;
        within("stretch", self.stretch, TOY_SCALES)?;
        within("moved classes", self.shifts.len(), 0..=TOY_CLASS_NAMES.len())?;
        self.shifts.as_flattened().iter().try_for_each(|&shift| within("shift of a class", shift, TOY_SHIFTS))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Lesson {
    #[default]
    Balls,
    Test,
    BlindSpot,
    Scale,
    Triples,
    Calibration,
    Network,
    Sandbox,
}

/// The open lesson, and where its controls stand. Links hold it. An absent value is the lesson's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Readable, Writable)]
#[serde(default)]
pub struct LearnState {
    pub lesson: Lesson,
    pub seed: u32,
    pub generator: Option<Generator>,
    pub classes: Option<usize>,
    pub dims: Option<usize>,
    pub points: Option<usize>,
    pub gap: Option<f64>,
    pub spread: Option<f64>,
    pub scale: Option<f64>,
    pub stretch: Option<f64>,
    pub shifts: Vec<[f64; 2]>,
    /// Of the balls, or the threshold of the network's graph.
    pub radius: Option<f64>,
    pub shuffles: Option<usize>,
    /// Of the calibration.
    pub runs: Option<usize>,
    pub search_steps: usize,
    /// The layer of the toy network that is shown, and after how many steps of training.
    pub layer: usize,
    pub trained: Option<usize>,
    /// The pair or triple that the sandbox shows.
    pub chosen: Vec<String>,
}

impl LearnState {
    /// A lesson keeps to what its text describes, whatever else a link sets.
    pub fn toy(&self) -> Toy {
        let usual = if self.lesson == Lesson::Network { Generator::Rings } else { Generator::Blobs };
        let chosen = Toy::of(self.generator.unwrap_or(usual));
        let own = match self.lesson {
            Lesson::Balls => Toy { points: 30, ..Toy::default() },
            Lesson::Test => Toy::default(),
            Lesson::Scale => Toy { scale: 2.5, ..Toy::default() },
            Lesson::BlindSpot => Toy::of(Generator::Rings),
            Lesson::Triples => Toy { classes: 3, points: 60, gap: 1.6, ..Toy::default() },
            Lesson::Calibration => Toy { points: 50, gap: 0.0, ..chosen },
            // One feature holds noise alone, for the network to discard.
            Lesson::Network if chosen.generator == Generator::Rings => Toy { dims: 3, gap: 2.0, spread: 0.2, ..chosen },
            Lesson::Network => Toy { dims: chosen.dims + 1, ..chosen },
            Lesson::Sandbox => Toy {
                classes: self.classes.unwrap_or(chosen.classes),
                dims: self.dims.unwrap_or(chosen.dims),
                ..chosen
            },
        };
        let is_draggable = !matches!(self.lesson, Lesson::Calibration | Lesson::Network);
        let factor = |factor: Option<f64>| factor.filter(|_| matches!(self.lesson, Lesson::Scale | Lesson::Sandbox));
        Toy {
            points: self.points.unwrap_or(own.points),
            gap: self.gap.unwrap_or(own.gap),
            spread: self.spread.unwrap_or(own.spread),
            scale: factor(self.scale).unwrap_or(own.scale),
            stretch: factor(self.stretch).unwrap_or(own.stretch),
            shifts: if is_draggable { self.shifts.clone() } else { Vec::new() },
            seed: self.seed,
            ..own
        }
    }

    pub fn radius(&self) -> f64 {
        self.radius.unwrap_or(match self.lesson {
            Lesson::BlindSpot => 0.8,
            Lesson::Network => 0.5,
            _ => 0.2,
        })
    }

    pub fn shuffles(&self) -> usize {
        self.shuffles.filter(|_| self.lesson == Lesson::Test).unwrap_or(*LESSON_SHUFFLES.end())
    }

    pub fn runs(&self) -> usize {
        self.runs.unwrap_or(500)
    }

    pub fn trained(&self) -> usize {
        self.trained.unwrap_or(*TOY_TRAINING.end())
    }

    pub fn trial(&self) -> Trial {
        Trial { lesson: self.lesson, toy: self.toy(), relabelings: self.shuffles() }
    }

    /// Names the first value that is out of range.
    pub fn check(&self) -> Result<(), String> {
        // The sandbox takes every value of a toy.
        Self { lesson: Lesson::Sandbox, ..self.clone() }.toy().check()?;
        within("radius", self.radius(), LESSON_RADII)?;
        within("shuffles", self.shuffles.unwrap_or(1), LESSON_SHUFFLES)?;
        within("runs", self.runs(), LESSON_RUNS)?;
        within("steps of the search", self.search_steps, SEARCH_STEPS)?;
        within("layer of the toy network", self.layer, TOY_LAYERS)?;
        within("steps of training", self.trained(), TOY_TRAINING)?;
        within("chosen classes", self.chosen.len(), 0..=3)?;
        match self.chosen.iter().all(|name| TOY_CLASS_NAMES.contains(&name.as_str())) {
            true => Ok(()),
            false => Err("A toy's classes are named A to D.".into()),
        }
    }
}

/// A toy to be tested. The lesson says what else to measure.
#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Trial {
    pub lesson: Lesson,
    pub toy: Toy,
    pub relabelings: usize,
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub struct Study {
    pub trial: Trial,
    /// Each class, in its first two features.
    pub clouds: Vec<Vec<[f64; 2]>>,
    /// The pairs, then the triples.
    pub tests: Vec<(Test, Evidence)>,
    /// In the lesson on the test: the last relabeling.
    pub shuffle: Option<Shuffle>,
    /// In the lesson on scale: the pair's test at other scales.
    pub scaled: Vec<(f64, Test)>,
    /// In the lesson on triples: the spectrum.
    pub floors: Vec<Floor>,
    /// In the lesson on the network: its course of training.
    pub snapshots: Vec<Snapshot>,
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub struct Snapshot {
    pub steps: usize,
    /// On the points that it is trained on.
    pub accuracy: f64,
    pub layers: Vec<ToyLayer>,
    pub simplification: Simplification,
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub struct ToyLayer {
    /// Each class, on the first two principal axes.
    pub clouds: Vec<Vec<[f64; 2]>>,
    /// The ends of each edge of the neighbour graph, counted class after class, and its length.
    pub edges: Vec<(usize, usize, f64)>,
    pub curves: BettiCurves,
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub struct Shuffle {
    pub clouds: Vec<Vec<[f64; 2]>>,
    pub profile: Vec<i32>,
}

/// The test of all a toy's two or three classes, on a fresh draw.
#[derive(Clone, Copy, Debug, PartialEq, Readable, Writable)]
pub struct Redraw {
    pub p_down: Option<f64>,
    pub p_up: Option<f64>,
    pub ratio: Option<f64>,
}

/// How far the search for a triple that overlaps more than its pairs has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Readable, Writable)]
pub struct Search {
    pub seed: u32,
    /// After each step, the ratio of the candidate in hand.
    pub trail: Vec<Option<f64>>,
    pub current: Option<Candidate>,
    /// Steps since one was kept.
    pub failures: usize,
    pub best: Option<Candidate>,
    /// The ratios of fresh draws from the best candidate's Gaussians. A better candidate empties it.
    pub confirmations: Option<Vec<f64>>,
    pub fresh_median: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub struct Candidate {
    /// For each class and axis, the centre and the logarithm of the deviation.
    pub gaussians: [[[f64; 2]; 3]; 3],
    pub ratio: f64,
    pub falsifier: bool,
    pub clouds: Vec<Vec<[f64; 2]>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Readable, Writable)]
pub enum LearnTask {
    /// Answered by `Reply::Made`.
    File(Toy),
    Study(Trial),
    /// The draws with these numbers.
    Redraw(Toy, std::ops::Range<usize>),
    /// Goes on until the search has taken so many steps.
    Search(Box<Search>, usize),
    Confirm(Box<Search>),
}

#[derive(Clone, Debug, PartialEq, Readable, Writable)]
pub enum LearnReply {
    Study(Box<Study>),
    Redrawn(Toy, Vec<Redraw>),
    Search(Box<Search>),
}
