//! The chapters on changes: through the layers, through training, and between any two layers.

use super::blocks::{PAIRS_LISTED, figures, remarks};
use super::{Block, Chapter, methods};
use crate::depth::Depth;
use crate::notes::{Part, is_about_folds};
use crate::series::Series;
use crate::step::{self, Step};
use crate::titled::{self, Titled};
use crate::training::Training;
use eulerscope_types::{self as types, CompareRequest, Comparison, Reading, Selection, SeriesRequest, Trend};
use std::sync::Arc;

fn shared<T: Clone>(items: &[T]) -> Vec<Arc<T>> {
    items.iter().cloned().map(Arc::new).collect()
}

pub fn depth(request: &SeriesRequest, found: &types::Depth, reading: &Reading, selection: &Selection) -> Chapter {
    let named = |name: &String| reading.layers.iter().find(|layer| layer.name == *name).cloned();
    let mut layers: Vec<_> = request.layers.iter().filter_map(named).collect();
    let checkpoint = layers.first().and_then(|first| first.checkpoint.clone());
    let is_one_checkpoint = layers.iter().all(|layer| layer.checkpoint == checkpoint);
    // Layers of different checkpoints keep their full names.
    layers.iter_mut().filter(|_| !is_one_checkpoint).for_each(|layer| layer.checkpoint = None);
    let depth = Depth::new(&layers, &shared(&found.layers), &shared(&found.steps));

    let mut blocks: Vec<Block> = depth.parts().iter().flat_map(|parts| remarks(parts)).collect();
    blocks.extend(depth.reach_warning().map(Block::Note));
    blocks.extend(figures([trajectories(&depth.series, selection), titled::cheap_statistics(&depth)]));
    blocks.extend([depth.separation_table(), depth.reach_table()].map(Block::Table));
    blocks.extend(depth.baselines_figure().map(Block::Figure));
    blocks.extend(depth.baselines_table().map(Block::Table));
    blocks.push(Block::Excerpt(depth.series.table(), PAIRS_LISTED));
    blocks.extend(steps(&depth.series.steps, depth.series.main_step(), selection));
    let at = checkpoint.filter(|_| is_one_checkpoint).map(|name| format!(" at {name}")).unwrap_or_default();
    Chapter {
        title: format!("Depth{at}"),
        finding: depth.finding(),
        blocks,
        method: methods::of_depth(&request.settings, found.has_baselines()),
    }
}

pub fn compare(request: &CompareRequest, found: &[Comparison], reading: &Reading, selection: &Selection) -> Chapter {
    let (method, of_training) = (methods::of_changes(&request.settings), reading.training_steps());
    if request.steps.iter().all(|step| of_training.contains(step)) {
        return Chapter { method, ..training(&Training::new(&reading.layers, &shared(found)), selection) };
    }
    let all: Vec<Step> = shared(found).into_iter().map(Step::from).collect();
    let main = all.iter().max_by_key(|step| step.count(Trend::Decreased));
    let mut blocks = remarks(&all.iter().map(Part::from).collect::<Vec<_>>());
    blocks.extend(steps(&all, main, selection));
    let finding = main.map(|step| format!("{}. {}", step.name(), step.finding())).unwrap_or_default();
    Chapter { finding, blocks, method, ..Chapter::default() }
}

fn training(run: &Training, selection: &Selection) -> Chapter {
    let (followed, all) = (selection.followed_layer.as_deref(), run.steps());
    let series = run.layer_or_last(followed).map(|(_, series)| series);
    let mut blocks = remarks(&all.iter().map(Part::from).collect::<Vec<_>>());
    blocks.extend(figures([titled::training(run), series.and_then(|series| trajectories(series, selection))]));
    blocks.push(Block::Table(run.table()));
    blocks.extend(series.map(|series| Block::Excerpt(series.table(), PAIRS_LISTED)));
    blocks.extend(steps(&all, series.and_then(Series::main_step), selection));
    Chapter { title: "Training".into(), finding: run.finding(followed), blocks, ..Chapter::default() }
}

fn trajectories(series: &Series, selection: &Selection) -> Option<Titled> {
    titled::trajectories(series, &series.pair_or_worst(selection.pair.clone())?)
}

/// All the steps in one table, and the pairs of the selected one, or else of the `main` one.
fn steps(all: &[Step], main: Option<&Step>, selection: &Selection) -> Vec<Block> {
    let Some(open) = all.iter().find(|step| Some(step.subject()) == selection.step).or(main) else { return Vec::new() };
    let mut blocks = vec![
        Block::Table(step::overview(all)),
        Block::caveats(step::CAVEATS),
        Block::Heading(open.name()),
        Block::Text(open.finding()),
    ];
    let notes = open.comparison.notes.iter().filter(|note| is_about_folds(note));
    blocks.extend(notes.map(|note| Block::Note(note.to_string())));
    blocks.extend(titled::step(open).into_iter().map(Block::Figure));
    blocks.push(Block::Excerpt(open.table(), PAIRS_LISTED));
    blocks
}
