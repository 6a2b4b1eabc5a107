//! Saved results: writing, opening, replaying and verifying them. `docs/reference.md` gives the format.

mod abridged;
mod check;
mod clouds;
mod desk;
mod diff;
mod file;
mod replay;
mod sections;
mod sources;
mod stored;
mod verify;
mod views;

pub use clouds::SectionClouds;
pub use desk::Desk;
pub use file::is_saved;
pub use sources::same_data;
pub use views::showing;

use eulerscope_types::{Analysis, Section};

/// An analysis, and the clouds from which its certificates follow.
#[derive(Clone, Default)]
pub struct Saved {
    pub analysis: Analysis,
    /// For each section.
    pub clouds: Vec<SectionClouds>,
}

impl Saved {
    /// A section takes the place of an earlier answer to its task.
    pub fn add(&mut self, section: Section, clouds: SectionClouds) {
        let (sections, task) = (&mut self.analysis.sections, section.task());
        match sections.iter().position(|other| if task.is_some() { other.task() == task } else { *other == section }) {
            Some(place) => (sections[place], self.clouds[place]) = (section, clouds),
            None => {
                sections.push(section);
                self.clouds.push(clouds);
            }
        }
    }
}
