//! `eulerscope spectrum`.

use crate::args::{Common, Files};
use crate::front::Front;
use crate::outcome::Outcome;
use crate::output::Text;
use crate::text::{QUOTIENT_KEY, length, number};
use crate::work::Work;
use anyhow::Result;
use clap::Args;
use eulerscope_types::{Floor, Layers, Section, Settings, Spectrum};

const KEY: &str = "Floor j is the region that at least j classes cover, and its onset the radius at which it appears.";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let mut work = Work::start(&arguments.files.files, &arguments.common, Settings::for_triples(), front)?;
    let classes = work.request.classes.as_ref().map_or(0, Vec::len);
    work.request.settings = arguments.common.settings.over(Settings::for_spectrum(classes));
    let analyse = |work: &mut Work, layer: &str| {
        let request = work.request.of(layer);
        let spectrum = work.session.spectrum(&request, front)?;
        work.keep(|| Section::Spectrum { request, spectrum: spectrum.clone() });
        Ok(spectrum)
    };
    let layers = work.each_layer(analyse, print)?;
    work.finish(Layers { layers: &layers }, layers.iter().map(|layer| &layer.error), &[KEY, QUOTIENT_KEY])
}

fn print(spectrum: &Spectrum, out: &mut Text) {
    let finding = format!("classes {}, up to a radius of {}", spectrum.classes.join(", "), length(spectrum.r_max));
    let row = |floor: &Floor| {
        let [down, up] = [floor.p_down, floor.p_up].map(|p| number(p, 4));
        [floor.level.to_string(), length(floor.onset), length(floor.mass), number(floor.quotient, 3), down, up]
    };
    out.section((&spectrum.name, &finding, &spectrum.error), &spectrum.notes, |out| {
        out.table(&["floor", "onset", "mass", "quotient", "p↓", "p↑"], spectrum.floors.iter().map(row))
    })
}
