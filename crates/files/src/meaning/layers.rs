//! From the arrays with the role of a layer to layers with one point for each example.

use super::catalog::{Catalog, Entry, spoken_shape};
use super::layout;
use super::rows::{chosen_stack, stack_rows};
use super::stacking::Stacking;
use crate::array::{Array, Data};
use crate::dataset::Layer;
use crate::error::Error;
use crate::formats::{Origin, join_path};
use crate::limits;
use crate::names::{self, Hint};
use crate::progress::Progress;
use crate::reduce::Part;
use crate::sort::sort_by_key;
use eulerscope_types::{Answer, Choice, Layout, Question, Role, base_name, counted, name_of};
use std::collections::HashSet;

/// A layer before it has its final name and place.
pub struct Draft {
    pub entry: usize,
    pub path: String,
    pub layer: Layer,
}

pub fn draft(catalog: &mut Catalog, rows: Option<u64>, progress: &mut Progress) -> Result<Vec<Draft>, Error> {
    let masks = catalog.with_role(Role::Mask);
    let names_layers = |entry: &Entry| entry.hint == Some(Hint::LayerNames) && entry.is_column();
    let names: Vec<usize> = (0..catalog.entries.len()).filter(|&i| names_layers(&catalog.entries[i])).collect();
    let mut plans = Vec::new();
    for index in absorb_columns(catalog) {
        plans.push(Plan::new(catalog, index, rows, &masks, &names, progress)?);
    }
    // Feature maps of one network share their order of axes.
    let mut orders = plans.iter().filter(|plan| plan.axes.len() > 2).filter_map(|plan| plan.layout);
    let shared = orders.next().filter(|&first| orders.all(|layout| layout == first));
    plans.iter_mut().filter(|plan| plan.axes.len() > 2).for_each(|plan| plan.layout = plan.layout.or(shared));
    let unlabelled = catalog.with_role(Role::Labels).is_empty();
    ask(catalog, &plans, unlabelled);

    report_unused_masks(catalog, &plans);
    let mut drafts = Vec::new();
    for plan in plans {
        drafts.extend(plan.finish(catalog, &names, unlabelled, progress)?);
    }
    Ok(drafts)
}

/// Padding that stays in a mean changes the result, so beside tokens an unused mask earns a note.
fn report_unused_masks(catalog: &mut Catalog, plans: &[Plan]) {
    let used: HashSet<usize> = plans.iter().flat_map(|plan| plan.masks.iter().copied()).collect();
    let unmasked_tokens = plans.iter().any(|plan| plan.layout == Some(Layout::Tokens) && plan.masks.is_empty());
    for index in (0..catalog.entries.len()).filter(|index| !used.contains(index)) {
        let entry = &mut catalog.entries[index];
        let passed_over = entry.role == Role::Ignored && entry.chosen.role.is_none() && entry.hint == Some(Hint::Mask);
        let is_spare_column = entry.role == Role::Ignored && entry.chosen.role.is_none() && entry.is_column();
        if entry.role == Role::Mask {
            entry.set(Role::Ignored, "a mask that fits no layer's tokens");
        } else if unmasked_tokens
            && is_spare_column
            && names::has_word(base_name(&entry.path), "len lens length lengths")
        {
            entry.set(Role::Ignored, "no mask, and only a mask keeps padding out of the mean");
        } else if !passed_over {
            continue;
        }
        if unmasked_tokens {
            let why = format!("it is {}", entry.explanation);
            catalog.leave_out(index, &why);
        }
    }
}

/// Single columns that are features join their table's other features. Returns the other layers.
fn absorb_columns(catalog: &mut Catalog) -> Vec<usize> {
    let mut layers = catalog.with_role(Role::Layer);
    let groups: Vec<usize> = layers.iter().copied().filter(|&i| catalog.entries[i].origin == Origin::Columns).collect();
    layers.retain(|&i| {
        let Origin::Column { index: column, .. } = catalog.entries[i].origin else { return true };
        let Some(&group) = groups.iter().find(|&&group| catalog.entries[group].file == catalog.entries[i].file) else {
            return true;
        };
        let Entry { array: Array { shape, data: Data::Columns(_, columns), .. }, name, .. } =
            &mut catalog.entries[group]
        else {
            return true;
        };
        columns.insert(columns.partition_point(|&other| other < column), column);
        shape[1] += 1;
        catalog.entries[i].explanation = format!("one of the features of {name}");
        false
    });
    layers
}

/// How one array is to be read.
struct Plan {
    entry: usize,
    stacking: Stacking,
    axes: Vec<u64>,
    layout: Option<Layout>,
    /// The masks that fit, the nearest first.
    masks: Vec<usize>,
}

impl Plan {
    fn new(
        catalog: &Catalog,
        index: usize,
        rows: Option<u64>,
        masks: &[usize],
        names: &[usize],
        progress: &mut Progress,
    ) -> Result<Self, Error> {
        let entry = &catalog.entries[index];
        let array = &entry.array;
        let stacking = Stacking::of(catalog, index, rows, masks, names)?;
        let (examples, axes) = (&stacking.members[0], stacking.members[0].row_axes());
        catalog.read(index, |_| limits::EXAMPLE_VALUES.check(examples.row_len()))?;

        let possible = layout::possible(&axes);
        // With one axis of positions, the two names mean the same.
        let named = |layout| if layout == Layout::ChannelsLast && axes.len() == 2 { Layout::Tokens } else { layout };
        let mut chosen = entry.chosen.layouts.iter().map(|&(layout, by_name)| (named(layout), by_name));
        let allowed = |layout| possible.contains(&layout) || layout == Layout::Stack && stacking.may_stack;
        if let Some((layout, _)) = chosen.clone().rfind(|&(_, by_name)| by_name).filter(|&(layout, _)| !allowed(layout))
        {
            let why = format!(
                "the layout {} does not fit {} values in {} rows",
                name_of(layout),
                spoken_shape(&array.shape),
                examples.rows()
            );
            return Err(Error::Unsuitable { subject: entry.name.clone(), why });
        }
        let fits = |mask: &Array| axes.len() == 2 && mask.rows() == examples.rows() && axes.contains(&mask.row_len());
        let mut masks: Vec<usize> = masks.iter().copied().filter(|&mask| fits(&catalog.entries[mask].array)).collect();
        sort_by_key(&mut masks, |&mask| {
            let mask = &catalog.entries[mask];
            let of_attention = names::has_word(base_name(&mask.path), "attention attn");
            std::cmp::Reverse((mask.file == entry.file, names::shared_words(&mask.path, &entry.path), of_attention))
        });
        let mask_len = masks.first().map(|&mask| catalog.entries[mask].array.row_len());
        let layout = match chosen.rfind(|(layout, _)| possible.contains(layout)) {
            Some((layout, _)) => Some(layout),
            None => catalog.read(index, |_| layout::evident(examples, mask_len, progress))?,
        };
        Ok(Self { entry: index, stacking, axes, layout, masks })
    }

    /// The layouts among which the user must choose, if any.
    fn open_layouts(&self, entry: &Entry, unlabelled: bool) -> Vec<Layout> {
        // Without labels, nothing says that the first axis counts the examples.
        let looks_stacked = unlabelled && self.layout.is_none() && stack_rows(entry) > Some(entry.array.rows());
        let unsure_of_stack =
            (self.stacking.either_way || looks_stacked && !self.stacking.is_stack) && chosen_stack(entry).is_none();
        let mut layouts = self.layout.map_or_else(|| layout::possible(&self.axes).to_vec(), |layout| vec![layout]);
        layouts.extend(unsure_of_stack.then_some(Layout::Stack));
        layouts.retain(|_| unsure_of_stack || self.layout.is_none());
        layouts
    }

    fn finish(
        self,
        catalog: &mut Catalog,
        names: &[usize],
        unlabelled: bool,
        progress: &mut Progress,
    ) -> Result<Vec<Draft>, Error> {
        let names = self.member_names(catalog, names, progress)?;
        let Stacking { members, is_stack, may_stack, either_way } = self.stacking;
        let entry = &catalog.entries[self.entry];
        let possible = layout::possible(&self.axes);
        let layout = self.layout.or(possible.first().copied());
        let pooling = layout.and_then(|layout| layout::pooling(&members[0], layout, entry.chosen.reduction));
        let reduction = pooling.map(|pooling| pooling.reduction);
        let mut masks = self.masks.iter().map(|&mask| &catalog.entries[mask]);
        let mask = masks.find(|mask| pooling.is_some_and(|pooling| pooling.positions as u64 == mask.array.row_len()));

        let mut explanation = match layout {
            Some(layout) => layout::explain(&self.axes, layout, reduction),
            None => counted(members[0].row_len() as usize, "feature"),
        };
        if let Some(reduced) = entry.captured.as_ref().and_then(|captured| captured.reduced.as_ref()) {
            explanation += &format!(", {reduced}");
        }
        if let Some(mask) = mask {
            explanation += &format!(", without the padding that {} marks", mask.name);
        }
        if is_stack {
            explanation = format!("a stack of {}, each {explanation}", counted(members.len(), "layer"));
        }
        let whole_fits = either_way || unlabelled || members[0].rows() == entry.array.rows();
        let draft = |(array, name): (Array, String)| {
            let mask = mask.map(|mask| (catalog.file_name(mask).to_owned(), mask.array.clone()));
            let parts = vec![Part { file: catalog.file_name(entry).into(), array, pooling, mask }];
            Draft {
                entry: self.entry,
                path: join_path(&entry.path, &name),
                layer: Layer { parts, scaling: entry.chosen.scaling, captured: entry.captured.clone() },
            }
        };
        let drafts = members.into_iter().zip(names).map(draft).collect();

        let entry = &mut catalog.entries[self.entry];
        let as_whole = if is_stack && whole_fits { layout::possible(&entry.array.row_axes()) } else { &[] };
        entry.possible_layouts = if possible.is_empty() { as_whole } else { possible }.to_vec();
        entry.possible_layouts.extend((may_stack && (layout.is_none() || !is_stack)).then_some(Layout::Stack));
        entry.layout = layout.or(is_stack.then_some(Layout::Stack));
        (entry.reduction, entry.explanation) = (reduction, explanation);
        Ok(drafts)
    }

    fn member_names(&self, catalog: &Catalog, names: &[usize], progress: &mut Progress) -> Result<Vec<String>, Error> {
        let count = self.stacking.members.len();
        if count == 1 {
            return Ok(vec![String::new()]);
        }
        Ok(match names.iter().find(|&&names| catalog.entries[names].array.rows() == count as u64) {
            Some(&names) => catalog.cells(names, progress)?.iter().map(Into::into).collect(),
            None => (0..count).map(|layer| layer.to_string()).collect(),
        })
    }
}

/// One question for all the arrays, if its answer would touch no other; else one for each.
fn ask(catalog: &mut Catalog, plans: &[Plan], unlabelled: bool) {
    let mut groups: Vec<(Vec<Layout>, Vec<&Plan>)> = Vec::new();
    for plan in plans {
        let layouts = plan.open_layouts(&catalog.entries[plan.entry], unlabelled);
        match groups.iter_mut().find(|(others, _)| *others == layouts) {
            Some((_, alike)) => alike.push(plan),
            None if layouts.len() > 1 => groups.push((layouts, vec![plan])),
            None => {}
        }
    }
    let mut questions = Vec::new();
    for (layouts, open) in groups {
        let touched = plans
            .iter()
            .filter(|plan| !plan.axes.is_empty() && catalog.entries[plan.entry].array.shape.len() > 2)
            .count();
        let together = open.len() > 1 && open.len() == touched;
        for plans in open.chunks(if together { open.len() } else { 1 }) {
            let entry = &catalog.entries[plans[0].entry];
            let answer = |&layout| Answer {
                text: match layout {
                    Layout::Stack => format!("A stack of {} layers", entry.array.rows()),
                    _ => format!("For each example, {}", layout::explain(&plans[0].axes, layout, None)),
                },
                choice: Choice::Layout { array: (!together).then(|| entry.name.clone()), layout },
            };
            let others = if together { format!(", and of {} more like it", plans.len() - 1) } else { String::new() };
            let text = format!("What are the axes of {} ({}){others}?", entry.name, spoken_shape(&entry.array.shape));
            questions.push(Question { text, answers: layouts.iter().map(answer).collect() });
        }
    }
    catalog.questions.extend(questions);
}
