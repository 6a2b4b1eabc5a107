//! The figures of the analyses with their titles and captions, for both the screen and the report.

use crate::depth::Depth;
use crate::figures::{clouds_figure, layer_figure, null_figure, profile_figure};
use crate::series::Series;
use crate::step::Step;
use crate::training::Training;
use crate::{Figure, null_floor, spectrum, triples};
use eulerscope_types::{Evidence, LayerReport, NullFloor, Scatter, Spectrum, Test};

#[derive(Clone, Debug, PartialEq)]
pub struct Titled {
    pub title: String,
    pub caption: &'static str,
    pub figure: Figure,
}

impl Titled {
    pub fn new(title: impl Into<String>, caption: &'static str, figure: Figure) -> Self {
        Self { title: title.into(), caption, figure }
    }
}

pub fn profile(test: &Test, evidence: &Evidence) -> Option<Titled> {
    let caption = "Grow a ball of radius r around each point. Δχ counts the pieces of the region that all the classes \
                   cover, less its loops, plus its voids, and so on.";
    Some(Titled::new("The profile", caption, profile_figure(test, evidence)?))
}

pub fn null(test: &Test, evidence: &Evidence) -> Option<Titled> {
    let caption = "The mass is the area under |Δχ|. A relabeling shuffles the labels and keeps the points.";
    Some(Titled::new("The mass against chance", caption, null_figure(test, evidence)?))
}

pub fn clouds(test: &Test, evidence: &Evidence) -> Option<Titled> {
    let caption = "The first two of the projection's axes. The first examples below are circled.";
    Some(Titled::new("The clouds", caption, clouds_figure(test, evidence)?))
}

pub fn layer(scatter: &Scatter) -> Option<Titled> {
    Some(Titled::new("The layer", "Its rows, on their first two principal axes.", layer_figure(scatter)?))
}

pub fn trajectories(series: &Series, chosen: &[String]) -> Option<Titled> {
    let caption = "0 is no overlap, and 1 as much as random labels give.";
    Some(Titled::new(&series.title, caption, series.figure(chosen)?))
}

pub fn cheap_statistics(depth: &Depth) -> Option<Titled> {
    let caption = "Of each point's 5 nearest neighbours, the share from the other class; and the error of a logistic \
                   probe. Both are 0.5 by chance.";
    Some(Titled::new("Beside the cheap statistics", caption, depth.cheap_figure()?))
}

pub fn training(run: &Training) -> Option<Titled> {
    let caption = "The mean over the pairs and their folds. Checkpoints are evenly spaced, whatever their epochs.";
    Some(Titled::new("Each layer through training", caption, run.figure()?))
}

pub fn step(step: &Step) -> Vec<Titled> {
    let figures = [
        ("Each pair, before and after", "Below the line, a pair overlaps less than before.", step.figure()),
        (
            "The quotient against the neighbour rate",
            "They agree at the lower left and the upper right.",
            step.agreement_figure(),
        ),
    ];
    figures.into_iter().filter_map(|(title, caption, figure)| Some(Titled::new(title, caption, figure?))).collect()
}

pub fn dominance(tests: &[&Test], open: &[String]) -> Option<Titled> {
    let caption = "Under the line, the three classes overlap less than two of them do.";
    Some(Titled::new("Each triple against its strongest pair", caption, triples::figure(tests, open)?))
}

pub fn ratios(report: &LayerReport, floor: Option<&NullFloor>) -> Option<Titled> {
    let caption = "Data without structure scores below 1 too, so read the median against the null floor.";
    Some(Titled::new("The ratios against the null floor", caption, null_floor::figure(report, floor)?))
}

pub fn layers_against_floor(floor: &NullFloor) -> Option<Titled> {
    let caption = "The band spans the median ratios of the nulls.";
    Some(Titled::new("All layers against the floor", caption, null_floor::layers_figure(floor)?))
}

pub fn floors(found: &Spectrum) -> impl Iterator<Item = Titled> {
    found
        .floors
        .iter()
        .filter_map(|floor| Some(Titled::new(format!("Floor {}", floor.level), "", spectrum::figure(found, floor)?)))
}
