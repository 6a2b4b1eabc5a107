//! From the arrays with the role of a layer to layers with the same rows.

use super::catalog::{Catalog, Entry, spoken_shape};
use super::choices::Labelling;
use super::gather::leaf;
use super::labels::Found;
use super::layout;
use crate::array::{Array, Cells, Data};
use crate::dataset::Layer;
use crate::error::{Error, listed};
use crate::formats::{Origin, join_path};
use crate::limits;
use crate::names::Hint;
use crate::progress::Progress;
use crate::reduce::Part;
use eulerscope_types::{Answer, Choice, Layout, Question, Role, counted, name_of};
use indexmap::IndexMap;

/// A layer before it has its final name and place.
pub struct Draft {
    pub entry: usize,
    pub path: String,
    pub layer: Layer,
}

/// The rows of each of its layers, if the array can be a stack of layers.
fn stack_rows(entry: &Entry) -> Option<u64> {
    match &entry.array.data {
        Data::Joined(parts) if entry.origin == Origin::List => {
            Some(parts[0].rows()).filter(|&rows| parts.iter().all(|part| part.rows() == rows))
        }
        _ if entry.array.shape.len() > 2 => entry.array.index(0).map(|first| first.rows()),
        _ => None,
    }
}

/// The numbers of examples that the array may hold.
pub fn row_counts(entry: &Entry) -> impl Iterator<Item = u64> + use<> {
    [entry.array.rows()].into_iter().chain(stack_rows(entry))
}

/// Whether the user's last word on it was for a stack or against one.
fn chosen_stack(entry: &Entry) -> Option<bool> {
    let applies = |layout| layout != Layout::Stack || stack_rows(entry).is_some();
    entry.chosen.layouts.iter().rfind(|(layout, _)| applies(*layout)).map(|&(layout, _)| layout == Layout::Stack)
}

/// Finds the number of rows, and leaves out the arrays that lack it. There is none when each file is a class.
pub fn settle_rows(catalog: &mut Catalog, labelling: Labelling, labels: Option<&Found>) -> Result<Option<u64>, Error> {
    if labelling == Labelling::ClassPerFile {
        return Ok(None);
    }
    let layers = catalog.with_role(Role::Layer);
    let mut votes = IndexMap::<u64, u64>::new();
    for entry in layers.iter().map(|&i| &catalog.entries[i]) {
        let is_stack = chosen_stack(entry).unwrap_or(entry.array.rows() == 1);
        *votes.entry(stack_rows(entry).filter(|_| is_stack).unwrap_or(entry.array.rows())).or_default() += 1;
    }
    let usual = votes.iter().max_by_key(|&(rows, votes)| (votes, rows)).map_or(0, |(&rows, _)| rows);
    let rows = labels.map_or(usual, |labels| labels.cells.len() as u64);
    let misfits: Vec<usize> =
        layers.iter().copied().filter(|&i| row_counts(&catalog.entries[i]).all(|count| count != rows)).collect();
    let insisted = misfits.iter().find(|&&i| catalog.entries[i].chosen.role.is_some());
    if let (Some(labels), Some(&misfit)) =
        (labels, insisted.or(misfits.first().filter(|_| misfits.len() == layers.len())))
    {
        let entry = &catalog.entries[misfit];
        let is_transposed = entry.array.shape[1..] == [rows];
        return Err(Error::LabelCount {
            layer: catalog.describe(entry),
            rows: entry.array.rows(),
            labels: catalog.describe(&catalog.entries[labels.entry]),
            count: rows,
            hint: if is_transposed { "; the examples seem to be its columns, so save it transposed" } else { "" },
        });
    }
    for index in misfits {
        let own = catalog.entries[index].array.rows();
        catalog.leave_out(index, &format!("it has {}, not {rows}", counted(own as usize, "row")));
    }
    if let Some(&first) = layers.first() {
        catalog.read(first, |_| limits::ROWS.check(rows))?;
    }
    Ok(Some(rows))
}

pub fn draft(catalog: &mut Catalog, rows: Option<u64>, progress: &mut Progress) -> Result<Vec<Draft>, Error> {
    let masks = catalog.with_role(Role::Mask);
    let mut plans = Vec::new();
    for index in absorb_columns(catalog) {
        plans.push(Plan::new(catalog, index, rows, &masks, progress)?);
    }
    // Feature maps of one network share their order of axes.
    let mut orders = plans.iter().filter(|plan| plan.axes.len() > 2).filter_map(|plan| plan.layout);
    let shared = orders.next().filter(|&first| orders.all(|layout| layout == first));
    plans.iter_mut().filter(|plan| plan.axes.len() > 2).for_each(|plan| plan.layout = plan.layout.or(shared));
    ask(catalog, &plans);

    for &mask in &masks {
        if !plans.iter().any(|plan| plan.masks.contains(&mask)) {
            catalog.entries[mask].set(Role::Ignored, "a mask that fits no layer's tokens");
        }
    }
    let mut drafts = Vec::new();
    for plan in plans {
        drafts.extend(plan.finish(catalog, progress)?);
    }
    Ok(drafts)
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
    /// The array itself, or the layers of a stack.
    members: Vec<Array>,
    is_stack: bool,
    /// Whether its first two axes both fit the rows.
    either_way: bool,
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
        progress: &mut Progress,
    ) -> Result<Self, Error> {
        let entry = &catalog.entries[index];
        let array = &entry.array;
        let stack_fits = stack_rows(entry).is_some_and(|own| rows.is_none_or(|rows| own == rows));
        let whole_fits = rows.is_none_or(|rows| array.rows() == rows);
        let is_stack = stack_fits && (!whole_fits || chosen_stack(entry) == Some(true));
        let members = match &array.data {
            _ if !is_stack => vec![array.clone()],
            Data::Joined(parts) if entry.origin == Origin::List => parts.to_vec(),
            _ => {
                catalog.read(index, |array| limits::ARRAYS.check(array.rows()))?;
                (0..array.rows()).filter_map(|layer| array.index(layer)).collect()
            }
        };
        let (examples, axes) = (&members[0], members[0].row_axes());
        catalog.read(index, |_| limits::EXAMPLE_VALUES.check(examples.row_len()))?;

        let possible = layout::possible(&axes);
        // With one axis of positions, the two names mean the same.
        let named = |layout| if layout == Layout::ChannelsLast && axes.len() == 2 { Layout::Tokens } else { layout };
        let mut chosen = entry.chosen.layouts.iter().map(|&(layout, by_name)| (named(layout), by_name));
        let allowed = |layout| possible.contains(&layout) || layout == Layout::Stack && stack_fits;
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
        let shared_start = |mask: &Entry| mask.path.bytes().zip(entry.path.bytes()).take_while(|(a, b)| a == b).count();
        masks.sort_by_key(|&mask| {
            std::cmp::Reverse((catalog.entries[mask].file == entry.file, shared_start(&catalog.entries[mask])))
        });
        let mask_len = masks.first().map(|&mask| catalog.entries[mask].array.row_len());
        let layout = match chosen.rfind(|(layout, _)| possible.contains(layout)) {
            Some((layout, _)) => Some(layout),
            None => catalog.read(index, |_| layout::evident(examples, mask_len, progress))?,
        };
        let either_way = stack_fits && whole_fits && rows.is_some() && entry.origin != Origin::List;
        Ok(Self { entry: index, members, is_stack, either_way, axes, layout, masks })
    }

    /// The layouts among which the user must choose, if any.
    fn open_layouts(&self, entry: &Entry) -> Vec<Layout> {
        let unsure_of_stack = self.either_way && chosen_stack(entry).is_none();
        let mut layouts = self.layout.map_or_else(|| layout::possible(&self.axes).to_vec(), |layout| vec![layout]);
        layouts.extend(unsure_of_stack.then_some(Layout::Stack));
        layouts.retain(|_| unsure_of_stack || self.layout.is_none());
        layouts
    }

    fn finish(self, catalog: &mut Catalog, progress: &mut Progress) -> Result<Vec<Draft>, Error> {
        let names = self.member_names(catalog, progress)?;
        let entry = &catalog.entries[self.entry];
        let possible = layout::possible(&self.axes);
        let layout = self.layout.or(possible.first().copied());
        let pooling = layout.and_then(|layout| layout::pooling(&self.members[0], layout, entry.chosen.reduction));
        let reduction = pooling.map(|pooling| pooling.reduction);
        let masks = self.masks.iter().map(|&mask| &catalog.entries[mask]);
        let mask = masks
            .into_iter()
            .find(|mask| pooling.is_some_and(|pooling| pooling.positions as u64 == mask.array.row_len()));

        let mut explanation = match layout {
            Some(layout) => layout::explain(&self.axes, layout, reduction),
            None => counted(self.members[0].row_len() as usize, "feature"),
        };
        if let Some(mask) = mask {
            explanation += &format!(", without the padding that {} marks", mask.name);
        }
        if self.is_stack {
            explanation = format!("a stack of {}, each {explanation}", counted(self.members.len(), "layer"));
        }
        let draft = |(array, name): (Array, String)| {
            let mask = mask.map(|mask| (catalog.file_name(mask).to_owned(), mask.array.clone()));
            let parts = vec![Part { file: catalog.file_name(entry).into(), array, pooling, mask }];
            Draft {
                entry: self.entry,
                path: join_path(&entry.path, &name),
                layer: Layer { parts, scaling: entry.chosen.scaling },
            }
        };
        let drafts = self.members.into_iter().zip(names).map(draft).collect();

        let unlabelled = catalog.entries.iter().all(|entry| entry.role != Role::Labels);
        let entry = &mut catalog.entries[self.entry];
        let may_stack = self.is_stack || self.either_way || unlabelled && stack_rows(entry).is_some();
        let as_whole = if self.is_stack && (self.either_way || unlabelled) {
            layout::possible(&entry.array.row_axes())
        } else {
            &[]
        };
        entry.possible_layouts = if possible.is_empty() { as_whole } else { possible }.to_vec();
        entry.possible_layouts.extend((may_stack && (layout.is_none() || !self.is_stack)).then_some(Layout::Stack));
        entry.layout = layout.or(self.is_stack.then_some(Layout::Stack));
        (entry.reduction, entry.explanation) = (reduction, explanation);
        Ok(drafts)
    }

    fn member_names(&self, catalog: &Catalog, progress: &mut Progress) -> Result<Vec<String>, Error> {
        if self.members.len() == 1 {
            return Ok(vec![String::new()]);
        }
        let names_them = |entry: &Entry| {
            entry.hint == Some(Hint::LayerNames) && entry.is_column() && entry.array.rows() == self.members.len() as u64
        };
        Ok(match catalog.entries.iter().position(names_them) {
            Some(names) => catalog.cells(names, progress)?.iter().map(Into::into).collect(),
            None => (0..self.members.len()).map(|layer| layer.to_string()).collect(),
        })
    }
}

/// One question for all the arrays, if its answer would touch no other; else one for each name.
fn ask(catalog: &mut Catalog, plans: &[Plan]) {
    let mut groups = IndexMap::<Vec<&str>, (Vec<Layout>, Vec<&Plan>)>::new();
    for plan in plans {
        let layouts = plan.open_layouts(&catalog.entries[plan.entry]);
        if layouts.len() > 1 {
            let key = layouts.iter().map(|layout| if *layout == Layout::Stack { "stack" } else { "other" }).collect();
            groups.entry(key).or_insert((layouts, Vec::new())).1.push(plan);
        }
    }
    let mut questions = Vec::new();
    for (layouts, open) in groups.into_values() {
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

/// Whether several files hold layers that could be joined, as [`join_files`] does.
pub fn could_be_classes(catalog: &Catalog) -> bool {
    let mut files = IndexMap::<usize, Vec<u64>>::new();
    for entry in catalog.entries.iter().filter(|entry| entry.is_matrix() || entry.array.row_axes().len() > 1) {
        if entry.hint.is_none_or(|hint| hint == Hint::MaybeLabels) {
            files.entry(entry.file).or_default().extend(entry.array.shape.last());
        }
    }
    files.len() > 1 && files.values().all(|widths| *widths == files[0])
}

/// Joins the files' layers of the same name, and labels each row with its file.
pub fn join_files(catalog: &Catalog, drafts: &mut Vec<Draft>) -> Result<Cells, Error> {
    let mut files = IndexMap::<usize, Vec<Draft>>::new();
    drafts.drain(..).for_each(|draft| files.entry(catalog.entries[draft.entry].file).or_default().push(draft));
    let unsuitable = |why: String| Error::Unsuitable { subject: "one class for each file".into(), why };
    if files.len() < 2 {
        return Err(unsuitable("two files with activations are needed".into()));
    }
    let stems: Vec<&str> = files.keys().map(|&file| &*catalog.stems[file]).collect();
    let names = crate::names::shortest_unique(&stems);
    let in_folders = stems.iter().all(|stem| leaf(stem) == leaf(stems[0]));
    let mut labels = Cells::default();
    for ((file, mut own), name) in files.into_iter().zip(names) {
        let file_name = &catalog.files[file].name;
        for draft in &mut own {
            let inner = draft.path.strip_prefix(&catalog.stems[file]).unwrap_or_default().trim_start_matches('/');
            draft.path = if inner.is_empty() { "features" } else { inner }.into();
        }
        let rows = own[0].layer.parts[0].array.rows();
        if own.iter().any(|draft| draft.layer.parts[0].array.rows() != rows) {
            return Err(unsuitable(format!("the layers of {file_name} differ in their numbers of rows")));
        }
        limits::ROWS.check(rows.saturating_add(labels.len() as u64)).map_err(|fault| fault.in_file(file_name))?;
        let class = name.rsplit_once('/').filter(|_| in_folders).map_or(&*name, |(folder, _)| folder);
        (0..rows).for_each(|_| labels.push(class));
        if drafts.is_empty() {
            *drafts = own;
            continue;
        }
        let summary = |drafts: &[Draft]| {
            listed(drafts.iter().map(|draft| format!("{} ({} features)", draft.path, draft.layer.parts[0].features())))
        };
        let differ = unsuitable(format!(
            "{file_name} has {}, but {} has {}",
            summary(&own),
            drafts[0].layer.parts[0].file,
            summary(drafts)
        ));
        let alone = own.len() == 1;
        for draft in drafts.iter_mut() {
            let matches = |other: &Draft| {
                (alone || other.path == draft.path)
                    && other.layer.parts[0].features() == draft.layer.parts[0].features()
            };
            let Some(other) = own.iter().position(matches) else { return Err(differ) };
            draft.layer.parts.append(&mut own.remove(other).layer.parts);
        }
        if !own.is_empty() {
            return Err(differ);
        }
    }
    Ok(labels)
}
