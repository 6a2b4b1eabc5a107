//! The lines for each kind of task.

use super::Line;
use super::capacity::of_controller;
use eulerscope_types::{
    ColumnRole, CompareRequest, LayerInfo, LayerRequest, Reading, SeriesRequest, Settings, StudyRequest, Task, name_of,
};

/// One line, or one for each step of a free comparison. None where the command has no such task.
pub fn of_task(task: &Task, reading: &Reading) -> Vec<Line> {
    let pairs = |request| of_layer("pairs", request, Settings::default());
    vec![match task {
        Task::Pairs(request) => pairs(request),
        Task::Redraws(request) => pairs(request).switch("redraws", true),
        Task::Stability(request) => pairs(request).switch("stability", true),
        Task::Mixup(request) => of_layer("mixup", request, Settings::default()),
        Task::Triples(request) => of_layer("triples", request, Settings::for_triples()),
        Task::NullFloor(SeriesRequest { layers, classes, settings }) => Line::on_files("triples")
            .options("layer", layers.iter().filter(|_| !are_all(layers, reading.layers.iter())))
            .classes(classes)
            .settings(settings, &Settings::for_triples()),
        Task::Spectrum(request) => {
            of_layer("spectrum", request, Settings::for_spectrum(request.classes.as_ref().map_or(0, Vec::len)))
        }
        Task::Depth(request) => depth(request, reading),
        Task::Compare(request) => return compare(request, reading),
        Task::Controller(request) => of_controller(request, reading),
        _ => return Vec::new(),
    }]
}

/// `paths` are the table and the models' files, or their folders.
pub fn of_study(paths: Vec<String>, StudyRequest { scope, settings }: &StudyRequest) -> Line {
    let role = |(column, role): &(String, ColumnRole)| format!("{column}={}", name_of(role));
    Line::on_paths("study", paths)
        .options("column", scope.columns.iter().map(role))
        .options("layer", &scope.layers)
        .classes(&scope.classes)
        .switch("no-mixup", !scope.mixup)
        .with_folds(settings)
}

fn of_layer(subcommand: &'static str, request: &LayerRequest, defaults: Settings) -> Line {
    let line = Line::on_files(subcommand).option("layer", &request.layer);
    line.classes(&request.classes).settings(&request.settings, &defaults)
}

fn are_all<'a>(names: &[String], layers: impl Iterator<Item = &'a LayerInfo>) -> bool {
    layers.map(|layer| &layer.name).eq(names)
}

fn depth(SeriesRequest { layers, classes, settings }: &SeriesRequest, reading: &Reading) -> Line {
    let line = Line::on_files("depth");
    let first = reading.layers.iter().find(|layer| Some(&layer.name) == layers.first());
    let checkpoint = first.and_then(|layer| layer.checkpoint.as_ref());
    let followed = |layer: &&LayerInfo| checkpoint.is_none() || layer.belongs_to(checkpoint);
    let line = match are_all(layers, reading.layers.iter().filter(followed)) {
        true => line.options("checkpoint", checkpoint),
        false => line.options("layer", layers),
    };
    line.classes(classes).with_folds(settings)
}

fn compare(CompareRequest { steps, classes, settings }: &CompareRequest, reading: &Reading) -> Vec<Line> {
    // For these subcommands, `--relabelings` are those of a fold.
    let [of_folds, defaults] = [settings.clone(), Settings::default()]
        .map(|settings| Settings { relabelings: settings.fold_relabelings, ..settings });
    let paired = |line: Line| {
        line.classes(classes).settings(&of_folds, &defaults).changed("folds", settings.folds, defaults.folds)
    };
    let short_name = |name: &String| reading.layers.iter().find(|layer| layer.name == *name).map(LayerInfo::short_name);
    let mut followed: Vec<&str> = steps.iter().filter_map(|[before, _]| short_name(before)).collect();
    followed.dedup();
    let of_training = reading.training_steps();
    let is_followed = |[before, _]: &&[String; 2]| short_name(before).is_some_and(|name| followed.contains(&name));
    if of_training.iter().filter(is_followed).eq(steps) {
        return vec![paired(
            Line::on_files("training").options("layer", followed.iter().filter(|_| *steps != of_training)),
        )];
    }
    let file_of = |name: &String| {
        let layer = reading.layers.iter().find(|layer| layer.name == *name)?;
        Some(reading.arrays.iter().find(|array| array.name == layer.array)?.file.clone())
    };
    let line = |step @ [before, after]: &[String; 2]| {
        let sides = file_of(before).zip(file_of(after)).map(<[String; 2]>::from);
        match sides.filter(|sides| reading.files.iter().all(|file| sides.contains(&file.name))) {
            Some(sides) => {
                let line = Line::on_paths("compare", sides.into());
                paired(line.option("layer", before).option("after-layer", after))
            }
            // `compare` takes two files, and the others can change the names and the rows. `depth` has the same test.
            None => depth(
                &SeriesRequest { layers: step.into(), classes: classes.clone(), settings: settings.clone() },
                reading,
            ),
        }
    };
    steps.iter().map(line).collect()
}
