//! The plain words that the page and the command both use for results.

use crate::{FOLD_SIZES, Note, RELABELINGS, Stage, Trend, Untestable, Verdict};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use std::fmt::{self, Display, Formatter};

/// The name of an enum's plain variant, as JSON, flags and data attributes spell it.
pub fn name_of(variant: impl Serialize) -> String {
    fmt::from_fn(|formatter| variant.serialize(formatter)).to_string()
}

/// The inverse of [`name_of`].
pub fn named<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    T::deserialize(name.into_deserializer())
}

/// A duration as a person would say it, such as "40 seconds" or "3 minutes".
pub fn spoken_duration(seconds: f64) -> String {
    match seconds {
        ..1.5 => "a second".into(),
        ..90.0 => format!("{seconds:.0} seconds"),
        ..5400.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.1} hours", seconds / 3600.0),
    }
}

/// "1 row", "2 rows" or "2 matches".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with("tch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&name_of(self).replace('_', " "))
    }
}

impl Display for Trend {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&name_of(self).replace('_', " "))
    }
}

impl Display for Untestable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooFewRows => "a class has fewer than 2 distinct rows",
            Self::PointsCoincide => "all the points coincide",
            Self::NoRelabelings => "there are no relabelings to compare with",
            Self::NoNullMass => "the classes do not meet within the grid under any relabeling",
        })
    }
}

impl Display for Stage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Opening => "Opening the files",
            Self::Checking => "Checking the rows",
            Self::Reading => "Reading the rows",
            Self::Projecting => "Finding the principal axes",
            Self::Testing => "Testing",
            Self::Training => "Training",
        })
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::LargestClasses { taken, of } => write!(f, "These are the {taken} largest of {of} classes."),
            Self::RepeatedRows { left_out } => {
                write!(f, "Left out {}: identical rows count as one example.", counted(left_out, "repeated row"))
            }
            Self::BadRows { count } => {
                write!(f, "The layer can be analysed without its {} with NaN or infinity.", counted(count, "row"))
            }
            Self::SkippedBadRows { left_out } => {
                write!(f, "Left out {} with NaN or infinity, from every layer.", counted(left_out, "row"))
            }
            Self::ConstantLayer => f.write_str("The layer is constant: all its rows are the same."),
            Self::DominantFeature { feature, share } => write!(
                f,
                "Feature {feature} holds {:.0}% of the variance, so distances follow it almost alone.",
                100.0 * share
            ),
            Self::ShuffledLabels => {
                f.write_str("This is the control: the labels were shuffled, so any finding is false.")
            }
            Self::DominantRow { row, share } => write!(
                f,
                "Row {row} alone holds {:.0}% of the variance, and can hide the rest from the projection. Check it \
                 for a fill value or an overflow.",
                100.0 * share
            ),
            Self::TooFewFolds { pairs, together } => {
                write!(
                    f,
                    "The adjustment holds back {} at the least p that the folds allow: ",
                    counted(pairs, "pair")
                )?;
                match together {
                    Some(together) => write!(f, "it passes none, or at least {together}. More folds lower that p."),
                    None => f.write_str("with so few folds, no change can be certified."),
                }
            }
            Self::SmallFolds { pairs } => write!(
                f,
                "{} cannot be tested: a fold needs {size} points of each class. It takes 6 folds to reach a p under \
                 0.05, and so {} rows a class.",
                counted(pairs, "pair"),
                6 * FOLD_SIZES.start(),
                size = FOLD_SIZES.start(),
            ),
            Self::TooFewRelabelings { tests, needed } => {
                write!(f, "The adjustment holds back {} at the least p that B allows. ", counted(tests, "test"))?;
                match needed {
                    Some(needed) => write!(f, "With {needed} relabelings such a test can pass."),
                    None => write!(f, "Even {} relabelings are too few; choose fewer classes.", RELABELINGS.end()),
                }
            }
        }
    }
}
