//! What a dump and its user say of the network: its shape, its size and its accuracy.

use crate::Error;
use eulerscope_core::controller::{architecture, parameters};
use eulerscope_files::Dataset;
use eulerscope_types::{Architecture, ControllerSettings, LayerKind, Layout, MeasuredLayer, Validation, counted};

/// A transformer's feed-forward part is usually this many times as wide as its stream.
const FEED_FORWARD: usize = 4;

pub fn evident_kind(dataset: &Dataset, layer: usize) -> LayerKind {
    if let Some(captured) = dataset.captured(layer) {
        return captured.kind;
    }
    let reading = dataset.reading();
    let array = reading.arrays.iter().find(|array| array.name == reading.layers[layer].array);
    match array.and_then(|array| array.layout) {
        Some(Layout::Tokens) => LayerKind::Transformer,
        Some(Layout::ChannelsFirst | Layout::ChannelsLast) => LayerKind::Convolutional,
        _ => LayerKind::Dense,
    }
}

/// Refuses a wrong number of widths before anything is measured.
pub fn check_widths(layers: usize, given: &[usize]) -> Result<(), Error> {
    if given.len() <= 1 || (layers - 1..=layers).contains(&given.len()) {
        return Ok(());
    }
    Err(Error::Refused(format!(
        "There are {} widths for the {} after the first. Give one for each, or one for all.",
        given.len(),
        counted(layers - 1, "layer")
    )))
}

/// The model's own, if these are all the layers of a capture, in their order, and the user has not described another.
pub fn captured(dataset: &Dataset, layers: &[usize], settings: &ControllerSettings) -> Option<Architecture> {
    let network = dataset.captured(layers[0])?.architecture.as_deref()?;
    let places = layers.iter().map(|&layer| dataset.captured(layer).map(|captured| captured.place));
    let is_described = !settings.widths.is_empty() || settings.kind.is_some() || settings.parameters.is_some();
    (!is_described && places.eq((0..network.layers.len()).map(Some))).then(|| network.clone())
}

pub fn shape(layers: &[MeasuredLayer], classes: usize, settings: &ControllerSettings) -> Result<Architecture, Error> {
    let depth = layers.len() - 1;
    // The input's width is its features, whatever is said.
    let given = &settings.widths[settings.widths.len().saturating_sub(depth)..];
    let link = |(place, &MeasuredLayer { kind, features, .. }): (usize, &MeasuredLayer)| {
        let usual = if kind == LayerKind::Transformer { FEED_FORWARD * features } else { features };
        let width = place.checked_sub(1).map(|after| *given.get(after).or(given.first()).unwrap_or(&usual));
        (kind, features, width.unwrap_or(features))
    };
    let mut chain: Vec<_> = layers.iter().enumerate().map(link).collect();
    // A last layer with one feature for each class is the head itself.
    let has_head = depth > 0 && layers[depth].features == classes && layers[depth].positions == 1;
    if has_head {
        chain[depth] = (LayerKind::Dense, classes, classes);
    }
    let mut network = architecture(&chain, if has_head { 0 } else { classes });
    if has_head {
        (network.layers[depth].resizable, network.layers[depth].block_parameters) = (false, None);
    }
    if let Some(total) = settings.parameters {
        network.other_parameters = 0;
        let of_units = parameters(&network);
        network.other_parameters = total.checked_sub(of_units).ok_or_else(|| {
            Error::Refused(format!(
                "The layers' units alone come to {of_units} parameters, more than the {total} given. \
                 Check the widths and the kind of layer."
            ))
        })?;
    }
    Ok(network)
}

/// For each checkpoint. Unless the user gives the accuracies, they are those of captured predictions.
pub fn validations(
    dataset: &Dataset,
    checkpoints: &[Vec<usize>],
    settings: &ControllerSettings,
) -> Result<Vec<Option<Validation>>, Error> {
    let (checks, classes) = (checkpoints.len(), dataset.reading().classes.len());
    let captured: Option<Vec<f64>> = checkpoints.iter().map(|layers| dataset.accuracy(*layers.last()?)).collect();
    let given = captured.as_ref().filter(|_| settings.accuracies.is_empty()).unwrap_or(&settings.accuracies);
    let chance = settings.chance.unwrap_or(if classes > 0 { 1.0 / classes as f64 } else { 0.0 });
    let at = |place: usize| Some(Validation { now: given[place], before: given[..place].last().copied(), chance });
    match given.len().checked_sub(checks) {
        _ if given.is_empty() => Ok(vec![None; checks]),
        Some(first @ 0..=1) => Ok((first..given.len()).map(at).collect()),
        _ => Err(Error::Refused(format!(
            "Give one accuracy for each checkpoint ({checks}), or one more in front for the check before, not {}.",
            given.len()
        ))),
    }
}
