//! `eulerscope mixup`.

use crate::args::{Common, Files};
use crate::front::Front;
use crate::outcome::Outcome;
use crate::output::Text;
use crate::work::Work;
use anyhow::Result;
use clap::Args;
use eulerscope_report::mixup;
use eulerscope_types::{Layers, MixupReport, Section, Settings};

const KEY: [&str; 2] = [
    "Degree 0 is components, and degree 1 loops. A total is the length that a class's bars lose to the other class.",
    "A share is the mean part of a bar that is lost: 0 where the classes keep apart. It certifies nothing.",
];

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments, front: &dyn Front) -> Result<Outcome> {
    let mut work = Work::start(&arguments.files.files, &arguments.common, Settings::default(), front)?;
    let analyse = |work: &mut Work, layer: &str| {
        let request = work.request.of(layer);
        let report = work.session.mixup(&request, front)?;
        work.keep(|| Section::Mixup { request, report: report.clone() });
        Ok(report)
    };
    let layers = work.each_layer(analyse, print)?;
    work.finish(Layers { layers: &layers }, layers.iter().map(|layer| &layer.error), &KEY)
}

fn print(layer: &MixupReport, out: &mut Text) {
    out.section((&layer.name, &mixup::finding(layer), &layer.error), &layer.notes, |out| {
        out.report_table(&mixup::table(&layer.tests))
    })
}
