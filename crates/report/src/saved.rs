//! The sections of a saved result, and what a verification found, in words.

use crate::{grouped, with_commas};
use eulerscope_types::{
    Basis, Checked, ControllerSettings, Entry, LAB_TITLE, LabRecord, LabSettings, SavedInfo, Settings, SourceFile,
    SourceState, Task, Verification, counted, name_of,
};

/// Beyond this many, classes are only counted.
const NAMED_CLASSES: usize = 4;

pub const CONTENTS: &str = "The file holds the settings, the results and the projected clouds: up to 6 coordinates \
    of each sampled example, with its class, row number and id. It names your files and their fingerprints, but does \
    not hold them. A layer with no more features than the projection has dimensions is held in full, but for its mean.";

pub fn title(entry: &Entry) -> String {
    match entry {
        Entry::Answer(task) => task.title().unwrap_or_default(),
        Entry::Lab(_) => LAB_TITLE.into(),
    }
}

/// The classes and settings that tell a section from its namesakes. Rarer settings are named only if changed.
pub fn terms(entry: &Entry) -> String {
    let task = match entry {
        Entry::Answer(task) => task,
        Entry::Lab(record) => return lab_terms(record),
    };
    if let Task::Controller(request) = &**task {
        return controller_terms(&request.settings);
    }
    let Some((classes, settings)) = task.terms() else { return String::new() };
    let Settings { points, dims, seed, .. } = settings;
    let is_of_sets = matches!(**task, Task::Triples(_) | Task::NullFloor(_) | Task::Spectrum(_));
    let usual = if is_of_sets { Settings::for_triples() } else { Settings::default() };
    let is_paired = matches!(**task, Task::Compare(_));
    let relabelings = if is_paired { settings.fold_relabelings } else { settings.relabelings };
    let classes = classes.as_ref().map(|names| match names.len() {
        ..=NAMED_CLASSES => format!("classes {}", names.join(" · ")),
        count => format!("{count} classes"),
    });
    let terms = [
        classes,
        Some(format!("m = {points}, d₀ = {dims}, B = {relabelings}, seed {seed}")),
        (is_paired || matches!(**task, Task::Depth(_))).then(|| counted(settings.folds, "fold")),
        (settings.projection != usual.projection).then(|| format!("{} projection", name_of(settings.projection))),
        (settings.sample != usual.sample).then(|| format!("{} rows", name_of(settings.sample))),
        (settings.fdr != usual.fdr).then(|| format!("q = {}", settings.fdr)),
        (settings.adjustment != usual.adjustment).then(|| name_of(settings.adjustment).to_uppercase()),
        settings.r_max.map(|r_max| format!("radii to {}", crate::significant(r_max))),
        settings.shuffle_labels.then(|| "labels shuffled".into()),
        settings.density_offset.then(|| "density offset".into()),
    ];
    terms.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn controller_terms(settings: &ControllerSettings) -> String {
    let ControllerSettings { rules, points, seed, .. } = settings;
    let list = |name: &str, list: String| (!list.is_empty()).then(|| format!("{name} {list}"));
    let terms = [
        Some(format!(
            "{points} points, k = {}, target {}, {}, seed {seed}",
            rules.neighbours,
            rules.target_share,
            name_of(rules.growth)
        )),
        settings.budget.map(|budget| format!("budget {budget}")),
        list("accuracies", with_commas(&settings.accuracies)),
        list("widths", with_commas(&settings.widths)),
    ];
    terms.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn lab_terms(record: &LabRecord) -> String {
    let Some(latest) = record.reports.last() else { return String::new() };
    let LabSettings { depth, width, steps, seed, .. } = latest.state.settings;
    let runs = counted(record.reports.iter().map(|report| report.runs.len()).sum(), "run");
    format!("{runs}; the last on {}, {depth} × {width} units, {steps} steps, seed {seed}", latest.examples.name)
}

fn has(verification: &Verification, basis: Basis) -> bool {
    verification.sections.iter().any(|section| section.basis == basis)
}

fn certificates(count: usize) -> String {
    format!("{} certificate{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

pub fn finding(verification: &Verification) -> String {
    let Verification { passed, sections, sources, .. } = verification;
    let differing = sections.iter().filter(|section| section.difference_count > 0).count();
    let count = sections.iter().map(|section| section.certificates).sum();
    let with_state = |state| sources.iter().find(|source| source.state == state).map(|source| &source.name);
    let basis = if has(verification, Basis::Sources) { "the source files" } else { "the saved clouds" };
    let partly = sections.iter().any(|section| !matches!(section.basis, Basis::Sources | Basis::Clouds));
    let remark = if partly { " Some sections were not checked in full." } else { "" };
    let lacks_clouds = sections.iter().any(|section| section.basis == Basis::NeedsSources && section.certificates > 0);
    match (with_state(SourceState::Differs), with_state(SourceState::Missing)) {
        _ if differing > 0 => {
            format!("Failed: in {}, the numbers do not follow from {basis}.", counted(differing, "section"))
        }
        (Some(name), _) => format!("Failed: {name} is not the file that this result was made from."),
        _ if lacks_clouds => "Not verified: some certificates have no saved clouds, and need the source files.".into(),
        (None, Some(name)) if !passed => format!("Failed: {name} is not among the files that came with the result."),
        _ if has(verification, Basis::Sources) => {
            format!("Verified: the clouds and the numbers follow from {basis}.{remark}")
        }
        _ if count == 0 && has(verification, Basis::Clouds) => {
            format!("Verified: the numbers follow from {basis}.{remark}")
        }
        _ if count == 0 => "Nothing was checked: this result holds no clouds.".into(),
        _ => format!("Verified: recomputing {} from {basis} gives no difference.{remark}", certificates(count)),
    }
}

pub fn outcome(section: &Checked) -> String {
    let found = match section.difference_count {
        0 => "no difference".into(),
        count => counted(count, "difference"),
    };
    let among =
        if section.certificates > 0 { format!(" in {}", certificates(section.certificates)) } else { String::new() };
    match section.basis {
        Basis::Sources => format!("{found}{among}, from the sources"),
        Basis::Clouds => format!("{found}{among}, from the clouds"),
        Basis::ScansOnly => format!("{found}{among}, from the clouds; the floor itself needs the sources"),
        Basis::NeedsSources => "not checked: it has no clouds, and needs the sources".into(),
        Basis::Nothing => "not checked: a training run has no clouds and no certificate".into(),
    }
}

pub fn unlisted(section: &Checked) -> Option<String> {
    let more = section.difference_count - section.differences.len();
    (more > 0).then(|| format!("And {} more.", grouped(more as u64)))
}

pub fn source_state(SourceFile { name, state, given, .. }: &SourceFile) -> String {
    match (state, given) {
        (SourceState::Matches, Some(given)) if given != name => format!("matches {given}"),
        (SourceState::Matches, _) => "matches".into(),
        (SourceState::Differs, _) => "differs".into(),
        (SourceState::Missing, _) => "not given".into(),
    }
}

/// What was checked, what was not, and what passing shows.
pub fn scope(verification: &Verification) -> Vec<String> {
    let lines: &[&str] = if has(verification, Basis::Sources) {
        &[
            "Checked: the files' fingerprints, the clouds as rebuilt from them, and every number of these sections.",
            "Passing shows that the numbers follow from these files, and no more than that: not where the files came \
             from, nor how many other settings were tried. The controller and the lab are heuristics either way.",
        ]
    } else if has(verification, Basis::Clouds) || has(verification, Basis::ScansOnly) {
        &[
            "Checked: profiles, null masses, quotients, ratios, paired tests, p-values, their adjustment, the \
             verdicts and mixup barcodes.",
            "Not checked without the source files: that the clouds come from them; the scatter plots, row numbers, \
             confusions and notes on the rows; whatever is measured before the projection; and any null \
             floor, redrawn samples or sweep, and the controller, which is a heuristic without clouds.",
            "Passing shows that the numbers follow from the clouds, and no more than that.",
        ]
    } else {
        &["Given the source files, every section is computed again, but for a run of the lab."]
    };
    lines.iter().map(|&line| line.into()).collect()
}

/// Whether the sources of an open saved result are at hand, and what follows from that.
pub fn sources_sentence(info: &SavedInfo) -> String {
    let named = |state: SourceState| {
        let mut names = info.sources.iter().filter(|source| source.state == state).map(|source| &source.name);
        let first = names.next()?;
        Some(match names.count() {
            0 => first.clone(),
            more => format!("{first} and {}", counted(more, "more file")),
        })
    };
    match (named(SourceState::Differs), named(SourceState::Missing)) {
        (Some(names), _) => format!(
            "The fingerprint does not match for {names}, so the numbers below are the saved ones. Close the result to \
             analyse the new data."
        ),
        (None, Some(names)) => format!("Shown as saved. To analyse more, or to verify the clouds too, drop {names}."),
        _ if info.sources.is_empty() => "Shown as saved.".into(),
        _ => "Its source files are loaded, and their fingerprints match. Analyse more, and Save adds it.".into(),
    }
}
