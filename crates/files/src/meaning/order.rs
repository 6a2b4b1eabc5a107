//! The layers' names, checkpoints and order.

use super::catalog::Catalog;
use super::choices::{answers_to, no_such};
use super::layers::Draft;
use crate::dataset::Layer;
use crate::error::Error;
use crate::formats::join_path;
use crate::names;
use crate::sort::{sort_by, sort_by_key};
use eulerscope_types::{Choice, LayerInfo, base_name};
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};

struct Placed {
    /// Within its checkpoint.
    short_name: String,
    info: LayerInfo,
    layer: Layer,
}

pub fn arrange(
    catalog: &Catalog,
    drafts: Vec<Draft>,
    choices: &[Choice],
) -> Result<(Vec<LayerInfo>, Vec<Layer>), Error> {
    let mut checkpoints = IndexMap::<Option<String>, Vec<(String, Draft)>>::new();
    for ((checkpoint, path), draft) in split_checkpoints(catalog, &drafts).into_iter().zip(drafts) {
        checkpoints.entry(checkpoint).or_default().push((path, draft));
    }
    let mut checkpoints = Vec::from_iter(checkpoints);
    sort_by(&mut checkpoints, |(one, _), (other, _)| match (one, other) {
        (Some(one), Some(other)) => names::checkpoint_order(one, other),
        _ => one.is_some().cmp(&other.is_some()),
    });
    let mut groups: Vec<Vec<Placed>> = Vec::new();
    for (checkpoint, drafts) in checkpoints {
        let short_names = names::shortest_unique(&drafts.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>());
        let place = |((_, draft), short_name): ((String, Draft), String)| Placed {
            info: LayerInfo {
                name: join_path(checkpoint.as_deref().unwrap_or_default(), &short_name),
                checkpoint: checkpoint.clone(),
                array: catalog.entries[draft.entry].name.clone(),
                features: draft.layer.parts[0].features(),
            },
            short_name,
            layer: draft.layer,
        };
        groups.push(drafts.into_iter().zip(short_names).map(place).collect());
    }
    for choice in choices {
        if let Choice::Order(first) = choice {
            reorder(catalog, &mut groups, first)?;
        }
    }
    Ok(groups.into_iter().flatten().map(|placed| (placed.info, placed.layer)).unzip())
}

/// Each layer's checkpoint, if it has one, and the rest of its path.
fn split_checkpoints<'a>(catalog: &Catalog, drafts: &'a [Draft]) -> Vec<(Option<String>, String)> {
    let marker = |draft: &'a Draft| names::checkpoint_marker(&draft.path).filter(|_| draft.layer.captured.is_none());
    let markers: Vec<_> = drafts.iter().map(marker).collect();
    let file_of = |draft: &Draft| catalog.entries[draft.entry].file;
    let several_files = drafts.iter().any(|draft| file_of(draft) != file_of(&drafts[0]));
    let numbered = markers.iter().flatten().map(|marker| marker.text).collect::<HashSet<_>>().len() > 1;
    // Without numbers, a checkpoint is a file, or a folder of lone arrays, whose layers come again in another.
    let by_container = |draft: &'_ Draft| -> Option<(String, String)> {
        let entry = &catalog.entries[draft.entry];
        let stem = catalog.stems[entry.file].as_str();
        let container = if catalog.inner_path(entry).is_empty() { stem.rsplit_once('/')?.0 } else { stem };
        Some((container.into(), draft.path.strip_prefix(container)?.strip_prefix('/')?.into()))
    };
    let contained: Vec<_> = drafts.iter().map(by_container).collect();
    let mut uses = HashMap::<&str, usize>::new();
    contained.iter().flatten().for_each(|(_, rest)| *uses.entry(rest).or_default() += 1);
    let recurs = |(container, rest): &&(String, String)| {
        uses[rest.as_str()] > 1
            && (numbered || !names::is_generic(base_name(rest)) && !names::has_word(container, "layer block"))
    };
    let containers: HashSet<&str> =
        contained.iter().flatten().filter(recurs).map(|(container, _)| container.as_str()).collect();

    let split =
        drafts.iter().zip(markers).zip(&contained).map(|((draft, marker), contained)| match (marker, contained) {
            // A capture is one model at one time, whatever its modules are called.
            _ if let Some(captured) = &draft.layer.captured => {
                (several_files.then(|| catalog.stems[file_of(draft)].clone()), captured.name.clone())
            }
            (Some(marker), _) if numbered => {
                (Some(marker.text.into()), if marker.rest.is_empty() { "features".into() } else { marker.rest })
            }
            (_, Some((container, rest))) if containers.contains(container.as_str()) => {
                (Some(container.clone()), rest.clone())
            }
            _ => (None, draft.path.clone()),
        });
    split.collect()
}

/// A name may be that of a layer, of a layer in every checkpoint, of a stack, or of a checkpoint.
fn reorder(catalog: &Catalog, groups: &mut Vec<Vec<Placed>>, first: &[String]) -> Result<(), Error> {
    let places: HashMap<&str, usize> =
        first.iter().enumerate().rev().map(|(place, name)| (name.as_str(), place)).collect();
    let infos = || groups.iter().flatten().map(|placed| &placed.info);
    let known: HashSet<&str> = groups
        .iter()
        .flatten()
        .flat_map(|placed| layer_names(placed).into_iter().chain(placed.info.checkpoint.as_deref()))
        .collect();
    // An array that was a layer when the order was chosen may have another role by now.
    let is_known =
        |name: &&String| known.contains(name.as_str()) || catalog.entries.iter().any(|entry| answers_to(entry, name));
    if let Some(unknown) = first.iter().find(|name| !is_known(name)) {
        return Err(no_such("layer", unknown, infos().map(|info| info.name.as_str())));
    }
    let place = |name: &str| places.get(name).copied().unwrap_or(usize::MAX);
    for group in groups.iter_mut() {
        sort_by_key(group, |placed| layer_names(placed).map(place).into_iter().min());
    }
    sort_by_key(groups, |group| {
        let names =
            group.iter().flat_map(|placed| [Some(placed.info.name.as_str()), placed.info.checkpoint.as_deref()]);
        names.flatten().map(place).min()
    });
    Ok(())
}

fn layer_names(placed: &Placed) -> [&str; 3] {
    [&placed.info.name, &placed.short_name, &placed.info.array]
}
