//! The views that a user can switch between.

use crate::{MAX_CLASSES, MAX_TRIPLE_CLASSES, Settings};
use serde::{Deserialize, Serialize};
use speedy::{Readable, Writable};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Readable, Writable)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    #[default]
    Pairs,
    Depth,
    Training,
    Triples,
    Controller,
    Models,
    Lab,
    Learn,
}

impl Tab {
    pub const ALL: [Self; 8] = [
        Self::Pairs,
        Self::Depth,
        Self::Training,
        Self::Triples,
        Self::Controller,
        Self::Models,
        Self::Lab,
        Self::Learn,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pairs => "Pairs",
            Self::Depth => "Depth",
            Self::Training => "Training",
            Self::Triples => "Triples",
            Self::Controller => "Controller",
            Self::Models => "Models",
            Self::Lab => "Lab",
            Self::Learn => "Learn",
        }
    }

    /// Whether it shows the loaded data. The others have their own.
    pub fn shows_data(self) -> bool {
        !matches!(self, Self::Models | Self::Lab | Self::Learn)
    }

    /// Whether it shows the tests of one layer, as a `Family`.
    pub fn has_family(self) -> bool {
        matches!(self, Self::Pairs | Self::Triples)
    }

    /// How many classes it takes. The least is also the number in one test.
    pub fn classes(self) -> RangeInclusive<usize> {
        if self == Self::Triples { 3..=MAX_TRIPLE_CLASSES } else { 2..=MAX_CLASSES }
    }

    /// What one of its tests is of.
    pub fn noun(self) -> &'static str {
        if self == Self::Triples { "triple" } else { "pair" }
    }

    pub fn defaults(self) -> Settings {
        if self == Self::Triples { Settings::for_triples() } else { Settings::default() }
    }
}
