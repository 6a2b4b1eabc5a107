//! A single run in words and tables.

use super::course::{figures, widths};
use super::{Account, OUTCOME, SCORES_KEY, accuracy, layer_names, topology_share};
use crate::command_line::of_lab;
use crate::controller::{HEURISTIC, decision_sentence, reason_sentence};
use crate::numbers::{fixed, grouped};
use crate::table::{Cell, Row, Table};
use eulerscope_types::{Action, Arm, LabCheck, LabReport, LabRun, LabScores, LabSettings, LabState, counted};

pub fn account(report: &LabReport, others: &[LabReport]) -> Account {
    let Some((run, now)) = report.runs.first().and_then(|run| Some((run, run.checks.last()?))) else {
        return Account { finding: "No step has been taken yet.".into(), ..Account::default() };
    };
    let settings = &report.state.settings;
    let finding = match &run.scores {
        Some(scores) => {
            format!("The network reached {} test accuracy, {}.", accuracy(scores.test_accuracy), growth(run))
        }
        None => format!(
            "At step {} of {}, the latest check: validation accuracy {}, COM {:.2}, {} parameters.",
            grouped(now.step as u64),
            grouped(settings.steps as u64),
            accuracy(now.validation_accuracy),
            now.simplification.com,
            grouped(now.parameters)
        ),
    };
    let reason = run.checks.iter().rev().find_map(|check| {
        let (decision, names) = (check.decision.as_ref()?, layer_names(check));
        let (what, why) =
            (decision_sentence(decision, &names), reason_sentence(decision, &check.simplification, &names));
        Some(format!("The latest decision, at step {}: {what} {why}", grouped(check.step as u64)))
    });
    let caveats = [
        (run.arm == Arm::Controller, HEURISTIC),
        (run.arm == Arm::Controller, OUTCOME),
        (
            true,
            "COM moves in plain training too, and seeds differ. Only a comparison of the arms shows what the controller does.",
        ),
        (
            settings.random_labels,
            "Held-out rows have random labels too, so their accuracy stays at chance and their Ê near 1.",
        ),
        (
            report.examples.validation_rows < 512,
            "With under 512 validation rows, COM and the accuracy are noisier than usual.",
        ),
    ];
    Account {
        finding,
        details: [overlap(report, others), reason].into_iter().flatten().collect(),
        figures: figures(&run.checks, settings),
        tables: [decisions(&run.checks), checks(&run.checks)]
            .into_iter()
            .filter(|table| !table.rows.is_empty())
            .collect(),
        caveats: caveats.into_iter().filter(|caveat| caveat.0).map(|caveat| caveat.1.into()).collect(),
    }
}

fn growth(run: &LabRun) -> String {
    let [first, last] =
        [run.checks.first(), run.checks.last()].map(|check| grouped(check.map_or(0, |at| at.parameters)));
    let changes = run.checks.iter().filter_map(|check| check.decision.as_ref()).filter(|at| at.action != Action::Hold);
    match changes.count() {
        0 => format!("with its {last} parameters unchanged"),
        count => format!("after {} took it from {first} to {last} parameters", counted(count, "change")),
    }
}

fn scores(report: &LabReport) -> Option<&LabScores> {
    report.runs.first().filter(|_| !report.state.compare)?.scores.as_ref()
}

/// The latest finished run that differs from `report` only in that one of them has no penalty.
pub fn twin<'a>(report: &LabReport, others: &'a [LabReport]) -> Option<&'a LabReport> {
    let has_penalty = |report: &LabReport| report.state.settings.penalty > 0.0;
    let rest = |report: &LabReport| (report.examples.clone(), report.state.without_penalty().settings);
    let finished = others.iter().filter(|other| scores(other).is_some());
    finished.rev().find(|other| has_penalty(other) != has_penalty(report) && rest(other) == rest(report))
}

/// The last layer's Ê, beside that of its twin.
fn overlap(report: &LabReport, others: &[LabReport]) -> Option<String> {
    let own = scores(report)?;
    let mut sentence = format!(
        "In its last hidden layer, the mean overlap Ê is {:.3} on test rows and {} on training rows, of which it labels {} rightly.",
        own.quotient?,
        fixed(own.training_quotient, 3),
        accuracy(own.training_accuracy)
    );
    if let Some((twin, found)) = twin(report, others).and_then(|twin| Some((twin, scores(twin)?))) {
        let condition = match twin.state.settings.penalty {
            0.0 => "Without the penalty".into(),
            weight => format!("With a penalty of {weight}"),
        };
        let (quotient, accuracy) = (fixed(found.quotient, 3), accuracy(found.test_accuracy));
        sentence +=
            &format!(" {condition}, the same run has Ê = {quotient} on test rows, and {accuracy} test accuracy.");
    }
    Some(sentence)
}

pub fn accuracy_cell(share: Option<f64>) -> Cell {
    share.map_or(Cell::fixed(None, 0), |share| Cell::new(accuracy(share), Some(share)))
}

fn step_row(check: &LabCheck, cells: impl IntoIterator<Item = Cell>) -> Row {
    Row::new(&[check.step.to_string()], Cell::count(check.step), cells)
}

fn decisions(checks: &[LabCheck]) -> Table {
    let row = |check: &LabCheck| {
        let decision = check.decision.as_ref()?;
        let sizes = [decision.added, decision.removed, decision.parameters].map(|count| Cell::count(count as usize));
        let words = Cell::text(decision_sentence(decision, &layer_names(check)));
        let measured = [check.simplification.com, check.simplification.target].map(|value| Cell::fixed(Some(value), 2));
        Some(step_row(check, [words].into_iter().chain(measured).chain(sizes)))
    };
    let headings = ["Step", "Decision", "COM", "Target", "Added", "Pruned", "Parameters after"];
    let key =
        "Growth that would pass the budget is paid for by pruning the later layers. If they cannot pay, it holds.";
    Table::new("lab-decisions", &headings, checks.iter().filter_map(row), key).titled("The controller's decisions")
}

fn checks(checks: &[LabCheck]) -> Table {
    let row = |check: &LabCheck| {
        let [training, validation] = [check.training_accuracy, check.validation_accuracy].map(Some).map(accuracy_cell);
        let (loss, com) = (Cell::fixed(check.loss, 4), Cell::fixed(Some(check.simplification.com), 2));
        step_row(
            check,
            [loss, training, validation, com, Cell::count(check.parameters as usize), Cell::text(widths(check))],
        )
    };
    let headings = ["Step", "Loss", "Training", "Validation", "COM", "Parameters", "Units"];
    let key = "The mean loss since the check before, and the accuracies. A residual block's units are in brackets.";
    Table::new("lab-checks", &headings, checks.iter().map(row), key).titled("Every check")
}

/// The finished single runs, each named by the flags that set it apart from the defaults. None without any.
pub fn history(reports: &[LabReport]) -> Option<Table> {
    let row = |report: &LabReport| {
        let (scores, LabState { settings, .. }) = (scores(report)?, &report.state);
        let settings = LabSettings { checkpoints: None, ..settings.clone() };
        let line = of_lab(&LabState { settings, ..LabState::default() }).text(&Default::default(), &[]);
        let cells = [
            accuracy_cell(Some(scores.test_accuracy)),
            Cell::quotient(scores.quotient),
            Cell::quotient(scores.training_quotient),
            Cell::fixed(scores.reconstruction_error, 3),
            Cell::fixed(Some(scores.com), 2),
            Cell::count(scores.parameters as usize),
            Cell::percent(topology_share(scores)),
        ];
        let flags = line.split(" --").skip(1).map(|flag| flag.replace('=', " "));
        Some(Row::named(&Vec::from_iter([report.examples.name.clone()].into_iter().chain(flags)).join(", "), cells))
    };
    let headings = [
        "Run",
        "Test accuracy",
        "Ê, test rows",
        "Ê, training rows",
        "Reconstruction error",
        "COM",
        "Parameters",
        "Topology",
    ];
    let table = Table::new("lab-scores", &headings, reports.iter().filter_map(row), SCORES_KEY).titled("Finished runs");
    (!table.rows.is_empty()).then_some(table)
}
