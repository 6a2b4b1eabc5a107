//! The controller's numbers.

use super::{advised, checkpoint_name, com_range, layer_name};
use crate::numbers::grouped;
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Advice, ControllerReport, Simplification, THRESHOLDS, name_of};

fn large(count: u64) -> Cell {
    Cell::new(grouped(count), Some(count as f64))
}

pub fn layer_table(measured: &Simplification, names: &[String]) -> Table {
    let Simplification { beta0, beta1, complexity, running_minimum, drops, .. } = measured;
    let row = |(layer, name): (usize, &String)| {
        let drop = layer.checked_sub(1).and_then(|place| drops.get(place));
        let values = [beta0, beta1, complexity, running_minimum].map(|values| values.get(layer));
        let values = values.into_iter().chain([drop]).map(|value| Cell::fixed(value.copied(), 2));
        Row::named(name, [Cell::count(layer)].into_iter().chain(values))
    };
    let key = "β₀ counts components and β₁ loops, each averaged over the thresholds. B is their weighted sum; layer \
               0 takes layer 1's if its own is lower. Δ is the fall of B's running minimum.";
    Table::new(
        "betti",
        &["Layer", "ℓ", "β₀", "β₁", "B", "Running minimum", "Δ"],
        names.iter().enumerate().map(row),
        key,
    )
    .titled("Each layer")
}

/// The layers whose widths change. It has no rows if none does.
pub fn plan_table(advice: &Advice, names: &[String]) -> Table {
    let widths = advice.architecture.layers.iter().map(|layer| layer.width).zip(&advice.decision.widths);
    let changed = names.iter().zip(widths).filter(|(_, (before, after))| before != *after);
    let rows = changed.map(|(name, (before, &after))| {
        let change = Cell::signed(Some(after as f64 - before as f64), 0);
        Row::named(name, [Cell::count(before), Cell::count(after), change])
    });
    let key = "New units copy old ones and share their outgoing weights. Pruning takes the units whose incoming \
               weights have the least L1 norm.";
    Table::new("plan", &["Layer", "Units now", "After", "Change"], rows, key).titled("The new widths")
}

pub fn sweep_table(advice: &Advice, names: &[String]) -> Table {
    let of_layers = |symbol| names.iter().map(move |name| format!("{symbol} {name}"));
    let headings: Vec<String> = ["η".into()].into_iter().chain(of_layers("β₀")).chain(of_layers("β₁")).collect();
    let row = |place: usize| {
        let (curves, threshold) =
            (advice.measured.iter().map(|layer| &layer.curves), (place + 1) as f64 / THRESHOLDS as f64);
        let counts = curves.clone().map(|curves| curves.beta0[place]).chain(curves.map(|curves| curves.beta1[place]));
        Row::new(&[threshold.to_string()], Cell::fixed(Some(threshold), 3), counts.map(|count| large(count.into())))
    };
    Table::new("thresholds", &headings, (0..THRESHOLDS).map(row), "η is in median distances of each layer.")
        .titled("Betti numbers at each threshold")
}

pub fn resample_table(advice: &Advice, names: &[String]) -> Table {
    let rows = advice.resampled.iter().zip(1..).map(|(of, number): (_, u32)| {
        let cells =
            [Cell::fixed(Some(of.com), 2), Cell::text(layer_name(names, of.dominant)), Cell::text(name_of(of.action))];
        Row::named(&number.to_string(), cells)
    });
    let key = "A resample takes at most four fifths of the points that there are, so that it differs from the sample. \
               Resamples of a small dump overlap, and vary less than fresh data would.";
    Table::new("resamples", &["Resample", "COM", "ℓ*", "Action"], rows, key).titled("Each resample")
}

pub fn trajectory_table(report: &ControllerReport) -> Table {
    let rows = advised(report).map(|(check, advice)| {
        let (Advice { simplification, decision, validation, .. }, (low, high)) = (advice, com_range(advice).unzip());
        let coms = [Some(simplification.com), low, high, Some(simplification.target)].map(|com| Cell::fixed(com, 2));
        let rest = [
            Cell::text(layer_name(&check.layers, simplification.dominant)),
            Cell::percent(validation.map(|validation| validation.now)),
            Cell::text(name_of(decision.action) + if advice.applied { ", done" } else { "" }),
            large(decision.added),
            large(decision.removed),
        ];
        Row::named(checkpoint_name(check), coms.into_iter().chain(rest))
    });
    let headings = ["Checkpoint", "COM", "Least", "Largest", "Target", "ℓ*", "Accuracy", "Action", "Adds", "Removes"];
    let key = "Least and largest are over the resamples. Each decision is about the network as it was measured, and \
               counts parameters.";
    Table::new("trajectory", &headings, rows, key).titled("Each checkpoint")
}
