//! `--report` and `--save`: the files that an analysis leaves behind.

use crate::front::Front;
use crate::inputs::Opened;
use crate::writing::{replace, target};
use anyhow::{Result, anyhow, ensure};
use clap::Args;
use eulerscope_analysis::saved::{Saved, SectionClouds, is_saved, same_data, showing};
use eulerscope_analysis::{Input, Parts, Session, fingerprints};
use eulerscope_report::{document, file_size};
use eulerscope_types::{Analysis, Section, View, counted};
use std::mem::discriminant;
use std::path::{Path, PathBuf};

#[derive(Args, Clone, Default)]
pub struct KeepFlags {
    /// Also write a self-contained HTML report
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Also add the settings, the results and the projected clouds to a saved result, which is made if need be
    #[arg(long, value_name = "FILE.eulerscope")]
    pub save: Option<PathBuf>,
}

pub struct Keeper {
    flags: KeepFlags,
    keeps_anyway: bool,
    pub inputs: Vec<(PathBuf, Input)>,
    pub analysis: Analysis,
}

impl Keeper {
    /// Call it before the work, so that a file that cannot be written is refused at once.
    pub fn start(flags: &KeepFlags, data: Option<&Opened>, front: &dyn Front) -> Result<Self> {
        let mut keeper = Self {
            flags: KeepFlags::default(),
            keeps_anyway: front.keeps_results(),
            inputs: data.map(|data| data.inputs.clone()).unwrap_or_default(),
            analysis: data.map(|data| data.session.analysis(Vec::new())).unwrap_or_default(),
        };
        keeper.aim(flags, data.map(|data| &data.session), front)?;
        Ok(keeper)
    }

    /// Sets the files to write, checks them, and takes the data's fingerprints if they will be needed.
    pub fn aim(&mut self, flags: &KeepFlags, session: Option<&Session>, front: &dyn Front) -> Result<()> {
        self.flags = flags.clone();
        let [report, save] = [&flags.report, &flags.save].map(|path| path.as_deref().map(target).transpose());
        let (report, save) = (report?, save?);
        if let Some(path) = &report {
            let is_result = report == save || Input::from_path(path, "").is_ok_and(|input| is_saved(&input));
            let is_free = !self.reads(path) && !is_result;
            ensure!(is_free, "{}: the report would overwrite data or a saved result.", path.display());
        }
        if let Some(session) = session.filter(|_| self.is_wanted() && self.analysis.sources.is_empty()) {
            let inputs = Vec::from_iter(self.inputs.iter().map(|(_, input)| input.clone()));
            self.analysis.sources = session.analysis(fingerprints(&inputs, front)?).sources;
        }
        flags.save.as_deref().map(|path| self.saved_at(path)).transpose()?;
        Ok(())
    }

    /// Whether a [`target`] is among the data.
    pub fn reads(&self, target: &Path) -> bool {
        self.inputs.iter().any(|(input, _)| input.canonicalize().is_ok_and(|input| input == target))
    }

    pub fn is_wanted(&self) -> bool {
        self.flags.report.is_some() || self.flags.save.is_some()
    }

    pub fn keep(&mut self, section: impl FnOnce() -> Section) {
        if self.is_wanted() || self.keeps_anyway {
            self.analysis.sections.push(section());
        }
    }

    /// `session` is that of the data, which the clouds come from.
    pub fn write(&mut self, mut session: Option<&mut Session>, front: &dyn Front) -> Result<()> {
        if let Some(path) = &self.flags.save {
            front.begin("saving", 0);
            let (sections, mut all_clouds) = (&self.analysis.sections, Vec::new());
            let parts = Parts::new(front, sections.len() as f64);
            for section in sections {
                all_clouds.push(match &mut session {
                    Some(session) => session.clouds(section, &parts.next(1.0))?,
                    None => SectionClouds::default(),
                });
            }
            // It is read again, since it may have gained sections during the work.
            let mut saved = self.saved_at(path)?;
            saved.analysis.view = self.view(&saved.analysis.view);
            sections.iter().zip(all_clouds).for_each(|(section, clouds)| saved.add(section.clone(), clouds));
            let bytes = saved.to_bytes()?;
            replace(path, &bytes)?;
            let (sections, size) = (counted(saved.analysis.sections.len(), "section"), file_size(bytes.len() as u64));
            let clouds =
                if saved.clouds.iter().all(SectionClouds::is_empty) { "" } else { ", with the projected clouds" };
            front.note(&format!("{} holds {sections}{clouds} ({size}).", path.display()));
        }
        if let Some(path) = &self.flags.report {
            self.analysis.view = self.view(&View::default());
            replace(path, document::html(&self.analysis).map_err(anyhow::Error::msg)?.as_bytes())?;
        }
        Ok(())
    }

    /// The subcommand's main result, in its last layer.
    fn view(&self, base: &View) -> View {
        let Analysis { sections, reading, .. } = &self.analysis;
        let main = sections.iter().rfind(|section| discriminant(*section) == discriminant(&sections[0]));
        main.map_or_else(|| base.clone(), |section| showing(section, reading, base))
    }

    /// The saved result to add to: that at `path`, or else a new one.
    fn saved_at(&self, path: &Path) -> Result<Saved> {
        let (name, advice) = (path.display().to_string(), "It was left as it is; give --save another name.");
        let mut saved = Saved::default();
        if path.try_exists()? {
            saved = Saved::read(&Input::from_path(path, &name)?).map_err(|error| anyhow!("{error} {advice}"))?;
            same_data(&saved.analysis, &self.analysis).map_err(|cause| anyhow!("{name}: {cause}. {advice}"))?;
        }
        if saved.analysis.sources.is_empty() {
            let Analysis { view, sections, .. } = saved.analysis;
            saved.analysis = Analysis { view, sections, ..self.analysis.without_results() };
        }
        Ok(saved)
    }
}
