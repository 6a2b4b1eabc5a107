//! A study's tables.

use super::{Case, baseline, cases};
use crate::numbers::{ABSENT, significant};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{
    ColumnRole, Effect, Feature, Fit, MatchChange, PairEffect, ScorePrediction, StudiedModel, StudyReport, Trend,
};

const ENDS: [&str; 2] = ["Interval, from", "Interval, to"];

/// A change of any size, with its sign.
fn change(value: f64) -> String {
    let size =
        if (1e-5..1e-3).contains(&value.abs()) { format!("{:.5}", value.abs()) } else { significant(value.abs()) };
    format!("{}{size}", if value < 0.0 { "−" } else { "+" })
}

fn interval(effect: &Effect, spell: fn(f64) -> String) -> Cell {
    Cell::text(effect.interval.map_or(ABSENT.into(), |[low, high]| format!("{} to {}", spell(low), spell(high))))
}

fn of_quotient(effect: &Effect) -> [Cell; 2] {
    [Cell::signed(effect.difference, 3), interval(effect, |end| Cell::signed(Some(end), 3).text)]
}

fn ends(effect: &Effect) -> [Cell; 2] {
    [0, 1].map(|end| Cell::significant(effect.interval.map(|ends| ends[end])))
}

fn with_ends(table: Table) -> Table {
    Table { headings: [table.headings, ENDS.map(String::from).into()].concat(), only_in_csv: ENDS.len(), ..table }
}

fn masses(changes: &[MatchChange]) -> [Cell; 2] {
    let sum = |count: fn(&MatchChange) -> usize| changes.iter().map(count).sum();
    [sum(|one| one.mass_decreased), sum(|one| one.mass_increased)].map(|count| match sum(|one| one.mass_tested) {
        0 => Cell::text(ABSENT),
        tested => Cell::out_of(count, tested),
    })
}

pub fn contrast_table(report: &StudyReport) -> Table {
    let row = |(contrast, layer): Case| {
        let counts =
            [Trend::Decreased, Trend::Increased].map(|trend| Cell::out_of(layer.count(trend), layer.pairs.len()));
        let cells = [Cell::text(&layer.name), Cell::count(contrast.matches.len())]
            .into_iter()
            .chain(of_quotient(&layer.quotient));
        let cells =
            cells.chain(counts).chain([Cell::signed(layer.scale_free.difference, 3)]).chain(masses(&layer.matches));
        Row::new(
            &[contrast.name(), layer.name.clone()],
            Cell::text(contrast.name()),
            cells.chain(ends(&layer.quotient)),
        )
    };
    let headings =
        ["Contrast", "Layer", "Matches", "ΔÊ", "95% interval", "Pairs fall", "Pairs rise", "ΔS", "S falls", "S rises"];
    let key = "A match is two models that differ only in this factor and share a seed. ΔÊ is the mean change of the \
               quotient over pairs and matches: below 0, the classes are pulled apart. The pairs are those certified \
               to fall or rise. S is the scale-free overlap mass, which is tested for each pair within each match.";
    with_ends(Table::new("contrasts", &headings, cases(report).map(row), key).titled("The effects on overlap"))
}

pub fn score_table(report: &StudyReport) -> Table {
    let rows = report.contrasts.iter().filter(|contrast| !contrast.matches.is_empty()).flat_map(|contrast| {
        contrast.scores.iter().map(|(score, effect)| {
            let difference = Cell::new(effect.difference.map_or(ABSENT.into(), change), effect.difference);
            let cells = [Cell::text(score), difference, interval(effect, change), Cell::p(effect.p)];
            Row::new(
                &[contrast.name(), score.clone()],
                Cell::text(contrast.name()),
                cells.into_iter().chain(ends(effect)),
            )
        })
    });
    let key = "Over the same matches, with the sign-flip test's p, which is not adjusted.";
    with_ends(
        Table::new("score-effects", &["Contrast", "Score", "Change", "95% interval", "p"], rows, key)
            .titled("The effects on the scores"),
    )
}

/// The largest changes first.
pub fn pair_table((_, layer): Case) -> Table {
    let mut pairs = Vec::from_iter(&layer.pairs);
    let size = |pair: &PairEffect| pair.quotient.difference.unwrap_or_default().abs();
    pairs.sort_by(|one, other| size(other).total_cmp(&size(one)));
    let row = |PairEffect { classes, quotient, scale_free }: &PairEffect| {
        let test = [
            Cell::p(quotient.p),
            Cell::p(quotient.p_adjusted),
            Cell::text(quotient.verdict),
            Cell::signed(*scale_free, 3),
        ];
        Row::of_classes(classes, of_quotient(quotient).into_iter().chain(test).chain(ends(quotient)))
    };
    let headings = ["Pair", "ΔÊ", "95% interval", "p", "Adjusted", "Verdict", "ΔS"];
    let key =
        "p is the share of the matches' sign patterns with as large a mean change. It is adjusted over the pairs.";
    with_ends(Table::new("pair-effects", &headings, pairs.into_iter().map(row), key).titled("The effect on each pair"))
}

pub fn match_table((contrast, layer): Case) -> Table {
    let row = |(models, change): (&[String; 2], &MatchChange)| {
        let cells = [Cell::text(&models[1]), Cell::signed(change.quotient, 3), Cell::signed(change.scale_free, 3)];
        Row::new(models, Cell::text(&models[0]), cells.into_iter().chain(masses(std::slice::from_ref(change))))
    };
    let [from, to] = contrast.levels.each_ref().map(|level| format!("{} {level}", contrast.factor));
    let key = "The changes are means over the pairs. The counts are pairs whose S certifiably falls or rises, by the \
               paired test on the two models' folds.";
    let rows = contrast.matches.iter().zip(&layer.matches).map(row);
    Table::new("matches", &[&*from, &to, "ΔÊ", "ΔS", "S falls", "S rises"], rows, key).titled("The matched models")
}

pub fn fit_table(prediction: &ScorePrediction) -> Table {
    let minus = |value: Option<f64>| Cell::new(Cell::fixed(value, 3).text.replace('-', "−"), value);
    let row = |fit: &Fit| {
        let gain = baseline(prediction).filter(|_| fit.with_baselines).map(|base| fit.r2 - base.r2);
        Row::named(
            &fit.name(),
            [Cell::count(fit.features), minus(Some(fit.r2)), minus(fit.spearman), Cell::signed(gain, 3)],
        )
    };
    let key = "Each model is predicted from the others. R² is 1 for a perfect prediction, and at most 0 for one no \
               better than the mean. Baselines: probe accuracy, NC1 and CKA. Quotient: Ê. Raw: the mass and the first \
               contact, in the layer's own units. Mixup: how much one class shortens the other's persistence bars.";
    let headings = ["Features", "Count", "R²", "Spearman", "Gain in R²"];
    Table::new("predictors", &headings, prediction.fits.iter().map(row), key)
        .titled(format!("Predicting {}", prediction.score))
}

/// Its CSV has every feature too.
pub fn model_table(report: &StudyReport) -> Table {
    let is_shown = |role: ColumnRole| !matches!(role, ColumnRole::File | ColumnRole::Ignored);
    let columns = || report.roster.columns.iter().enumerate().filter(|(_, column)| is_shown(column.1));
    let row = |StudiedModel { name, cells, features }: &StudiedModel| {
        let cell = |(place, (_, role)): (usize, &(String, ColumnRole))| match cells[place]
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
        {
            value @ Some(_) if *role == ColumnRole::Score => Cell::significant(value),
            value => Cell::new(cells[place].clone(), value),
        };
        Row::named(name, columns().map(cell).chain(features.iter().map(|&value| Cell::significant(Some(value)))))
    };
    let heading =
        |Feature { name, layer, .. }: &Feature| layer.as_ref().map_or(name.clone(), |layer| format!("{layer}: {name}"));
    let headings = ["Model".into()]
        .into_iter()
        .chain(columns().map(|(_, column)| column.0.clone()))
        .chain(report.features.iter().map(heading));
    let table = Table::new(
        "models",
        &Vec::from_iter(headings),
        report.models.iter().map(row),
        "The CSV has each model's features too.",
    );
    Table { only_in_csv: report.features.len(), ..table.titled("The models") }
}
