//! Computes the sections of a saved result again, and tells where they differ.

use super::Saved;
use super::clouds::{Held, Sampled, SectionClouds};
use super::diff::Differences;
use super::sections::certified;
use super::stored::Stored;
use crate::analyses::{Data, fault};
use crate::watch::Parts;
use crate::{Error, Session, Watch};
use eulerscope_types::{
    Basis, Checked, Comparison, LayerReport, REPORT_VERSION, Reading, Section, SourceFile, Summary, Task, Verification,
};

/// With a `session` of the sources, from those; otherwise from the saved clouds.
pub fn verify(
    saved: &Saved,
    sources: Vec<SourceFile>,
    mut session: Option<&mut Session>,
    watch: &dyn Watch,
) -> Result<Verification, Error> {
    let (reading, all) = (&saved.analysis.reading, &saved.analysis.sections);
    let cost = |section: &Section| 1.0 + certificates(section) as f64;
    let (parts, mut sections) = (Parts::new(watch, all.iter().map(cost).sum()), Vec::new());
    if let Some(session) = &session {
        // Notes tell of stray files too, which are no sources.
        let [one, other] = [reading, session.reading()].map(|one| Reading { notes: Vec::new(), ..one.clone() });
        let mut found = Differences::default();
        found.between("reading", &one, &other);
        sections.push(checked("How the files are read".into(), Basis::Sources, 0, found));
    }
    for (section, clouds) in all.iter().zip(&saved.clouds) {
        let (watch, mut found) = (&parts.next(cost(section)), Differences::default());
        let basis = basis(section, session.is_some(), !clouds.is_empty());
        let outcome = match (section.task(), &mut session) {
            (Some(task), Some(session)) => from_sources(&task, (section, clouds), session, &mut found, watch),
            (Some(task), None) if basis != Basis::NeedsSources => {
                from_clouds(&task, section, &mut Stored::new(reading, clouds), &mut found, watch)
            }
            _ => Ok(()),
        };
        if let Some(refusal) = fault(outcome)? {
            found.add("request", "an answer".into(), refusal);
        }
        sections.push(checked(section.title(), basis, certificates(section), found));
    }
    // Otherwise, taking the clouds out of a changed result would make it pass.
    let is_unchecked = |section: &Checked| section.basis == Basis::NeedsSources && section.certificates > 0;
    let passed = sections.iter().all(|section| section.difference_count == 0 && !is_unchecked(section));
    Ok(Verification { version: REPORT_VERSION, passed, sources, sections })
}

fn checked(title: String, basis: Basis, certificates: usize, found: Differences) -> Checked {
    Checked { title, basis, certificates, differences: found.first, difference_count: found.count }
}

fn basis(section: &Section, has_sources: bool, has_clouds: bool) -> Basis {
    match section {
        Section::Lab(_) => Basis::Nothing,
        _ if has_sources => Basis::Sources,
        Section::Redraws { .. } | Section::Stability { .. } | Section::Controller { .. } => Basis::NeedsSources,
        _ if !has_clouds => Basis::NeedsSources,
        Section::NullFloor { .. } => Basis::ScansOnly,
        _ => Basis::Clouds,
    }
}

fn certificates(section: &Section) -> usize {
    let tests = |reports: &[LayerReport]| reports.iter().map(|report| report.tests.len()).sum::<usize>();
    let changes = |steps: &[Comparison]| steps.iter().map(|step| step.tests.len()).sum::<usize>();
    match section {
        Section::Pairs { report, .. } | Section::Triples { report, .. } => report.tests.len(),
        Section::NullFloor { scans, .. } => tests(scans),
        Section::Spectrum { spectrum, .. } => spectrum.floors.len(),
        Section::Depth { depth, .. } => tests(&depth.layers) + changes(&depth.steps),
        Section::Compare { comparisons, .. } => changes(comparisons),
        _ => 0,
    }
}

/// Where the clouds are the same to the bit, what follows from the sources follows from the saved clouds too.
fn from_sources(
    task: &Task,
    (section, clouds): (&Section, &SectionClouds),
    session: &mut Session,
    found: &mut Differences,
    watch: &dyn Watch,
) -> Result<(), Error> {
    let parts = Parts::new(watch, 1.0);
    let mut again = session.section(task, &parts.next(0.9))?;
    if let (Section::Depth { depth: saved, .. }, Section::Depth { depth, .. }) = (section, &mut again)
        && !saved.has_baselines()
    {
        depth.forget_baselines();
    }
    found.between("", section, &again);
    if clouds.is_empty() {
        return Ok(());
    }
    let mut rebuilt = session.clouds(&again, &parts.next(0.1))?;
    // No certificate stands on a cloud with a class of one row, so a file need not hold it.
    for (sampled, other) in clouds.samples.iter().zip(&mut rebuilt.samples) {
        let is_saved = |held: &Held| sampled.clouds.iter().any(|own| own.subject == held.subject);
        other.clouds.retain(|held| !held.subject.sizes.contains(&1) || is_saved(held));
    }
    let [outlines, rebuilt_outlines] = [clouds, &rebuilt].map(outlines);
    found.between("clouds", &outlines, &rebuilt_outlines);
    for (sampled, other) in clouds.samples.iter().zip(&rebuilt.samples) {
        for (held, other) in sampled.clouds.iter().zip(&other.clouds) {
            let mut both = held.points(&clouds.coordinates).zip(other.points(&rebuilt.coordinates)).enumerate();
            if let Some((point, (one, other))) = both.find(|(_, (one, other))| one != other) {
                let place = format!("clouds[{}][{}][{point}]", sampled.layer, held.subject.classes.join(", "));
                found.add(&place, format!("{one:?}"), format!("{other:?}"));
            }
        }
    }
    Ok(())
}

/// All but where the points are kept.
fn outlines(clouds: &SectionClouds) -> Vec<Sampled> {
    let mut samples = clouds.samples.clone();
    samples.iter_mut().flat_map(|sampled| &mut sampled.clouds).for_each(|held| held.starts.clear());
    samples
}

fn from_clouds(
    task: &Task,
    section: &Section,
    data: &mut dyn Data,
    found: &mut Differences,
    watch: &dyn Watch,
) -> Result<(), Error> {
    let again = match section {
        Section::NullFloor { request, floor, .. } => {
            let parts = Parts::new(watch, request.layers.len() as f64);
            let scans = request.layers.iter().map(|layer| data.triples(&request.of(layer), &parts.next(1.0)));
            Section::NullFloor {
                request: request.clone(),
                scans: scans.collect::<Result<_, _>>()?,
                floor: floor.clone(),
            }
        }
        _ => certified(data, task, watch)?,
    };
    found.between("", &without_rows(section.clone()), &again);
    Ok(())
}

/// Leaves out whatever it takes the rows to compute.
fn without_rows(mut section: Section) -> Section {
    let reports = match &mut section {
        Section::Pairs { report, evidence, .. } | Section::Triples { report, evidence, .. } => {
            evidence.iter_mut().for_each(|one| (one.scatter, one.ids) = Default::default());
            std::slice::from_mut(report)
        }
        Section::NullFloor { scans, .. } => scans,
        Section::Depth { depth, .. } => {
            depth.forget_baselines();
            &mut depth.layers
        }
        _ => &mut [][..],
    };
    for LayerReport { tests, rankings, summary, .. } in reports {
        rankings.clear();
        tests.iter_mut().for_each(|test| (test.projection, test.unprojected, test.confusions) = (None, None, None));
        if let Some(Summary { effective_rank, scale_window, ambient_first_contact, tightness, ambient_apart, .. }) =
            summary
        {
            (*effective_rank, *scale_window, *ambient_first_contact, *tightness, *ambient_apart) = Default::default();
        }
    }
    section
}
