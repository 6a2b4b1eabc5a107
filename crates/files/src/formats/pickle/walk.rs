//! Finding the arrays among a pickle's dicts, lists and tuples.

use super::graph::{Graph, Object, Value};
use super::numpy;
use super::torch::{self, Storages};
use crate::array::{Array, Cells, Element, LONGEST_CELL, product, spell_number};
use crate::bytes::Blob;
use crate::error::Fault;
use crate::formats::{Origin, Stored, join_path};
use crate::limits;
use crate::progress::Progress;
use std::collections::HashMap;

pub fn arrays(graph: &Graph, storages: &Storages, progress: &mut Progress) -> Result<Vec<Stored>, Fault> {
    if let Some(class) = model_class(graph, graph.root) {
        return Err(Fault::Model(format!("it holds a whole {class}")));
    }
    let mut walk = Walk { graph, storages, progress: progress.aside(), steps: 0, known: HashMap::new() };
    let mut arrays = Vec::new();
    walk.visit(graph.root, 0)?.collect(graph, String::new(), &mut arrays)?;
    Ok(arrays)
}

fn model_class(graph: &Graph, value: Value) -> Option<&str> {
    let (class, _, call) = graph.call(value)?;
    graph.field(call.state, "_modules").map(|_| class)
}

struct Walk<'a> {
    graph: &'a Graph,
    storages: &'a Storages,
    progress: Progress<'a>,
    steps: u64,
    /// So that an array which is referred to many times is copied out once.
    known: HashMap<usize, Array>,
}

#[derive(Clone)]
enum Found {
    Number(f64),
    Text(String),
    Array(Array, Origin),
    /// Of a dict by their keys, and of a sequence by their places.
    Fields(Vec<(String, Found)>),
}

/// Records that repeat more labels than this are checkpoints, not batches.
const CHANCE_REPEAT: u64 = 8;

impl Found {
    fn collect(self, graph: &Graph, path: String, arrays: &mut Vec<Stored>) -> Result<(), Fault> {
        graph.spend(path.len() as u64);
        graph.check_work()?;
        match self {
            Self::Number(_) | Self::Text(_) => {}
            Self::Array(array, origin) => arrays.push(Stored { path, array, origin, captured: None }),
            Self::Fields(fields) => {
                for (name, field) in fields {
                    field.collect(graph, join_path(&path, &name), arrays)?;
                }
            }
        }
        limits::ARRAYS.check(arrays.len() as u64).map(drop)
    }

    fn spelled(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(spell_number(*number)),
            Self::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}

impl Walk<'_> {
    fn visit(&mut self, value: Value, depth: u64) -> Result<Found, Fault> {
        self.steps += 1;
        limits::PICKLED_VALUES.check(self.steps)?;
        limits::NESTING.check(depth)?;
        self.graph.spend(1);
        self.graph.check_work()?;
        if self.steps.is_multiple_of(1 << 16) {
            self.progress.pulse()?;
        }
        let graph = self.graph;
        let index = match value {
            Value::None => return Ok(Found::Number(f64::NAN)),
            Value::Bool(truth) => return Ok(Found::Number(truth.into())),
            Value::Int(number) => return Ok(Found::Number(number as f64)),
            Value::Float(number) => return Ok(Found::Number(number)),
            Value::Object(index) => index,
        };
        if let Some(text) = graph.text(value) {
            let text = &text[..text.floor_char_boundary(LONGEST_CELL)];
            graph.spend((text.len() / size_of::<Found>()) as u64);
            return Ok(Found::Text(text.into()));
        }
        match (&graph.objects[index], graph.call(value)) {
            (Object::List(items), _) => self.sequence(items, true, depth),
            (Object::Tuple(items), _) => self.sequence(items, false, depth),
            (Object::Dict(items), _) => self.dict(items, depth),
            (_, Some((class, _, call))) if is_dict(class) => self.dict(&call.items, depth),
            (_, Some(("torch.utils.data.dataset.TensorDataset", _, call))) => self.visit(call.state, depth + 1),
            (_, Some((class, _, call))) if wraps_dict(class) => match graph.field(call.state, "data") {
                Some(data) => self.visit(data, depth + 1),
                None => self.array(index, depth),
            },
            _ => self.array(index, depth),
        }
    }

    fn array(&mut self, index: usize, depth: u64) -> Result<Found, Fault> {
        let (graph, value) = (self.graph, Value::Object(index));
        let array = match (self.known.get(&index), numpy::describe(graph, value)) {
            (Some(array), _) => array.clone(),
            (None, Some(description)) => match graph.sequence(description.data) {
                Some(objects) => return self.objects(objects, description.shape, depth),
                None => description.array(graph)?,
            },
            (None, None) => torch::tensor(graph, self.storages, value, &mut self.progress)?.unwrap_or_else(|| {
                let is_pandas = graph.call(value).is_some_and(|(class, ..)| class.starts_with("pandas."));
                Array::unreadable(if is_pandas { "a pickled pandas table" } else { "a Python object" }, Vec::new())
            }),
        };
        match array.as_one_row().filter(|_| array.shape.is_empty()) {
            Some(scalar) => {
                let text = scalar.cells(&mut self.progress)?.get(0).to_owned();
                Ok(if array.element.is_text() {
                    Found::Text(text)
                } else {
                    Found::Number(text.parse().unwrap_or(f64::NAN))
                })
            }
            None => Ok(Found::Array(self.known.entry(index).or_insert(array).clone(), Origin::Array)),
        }
    }

    /// An array of Python objects, which NumPy lists in C order.
    fn objects(&mut self, objects: &[Value], shape: Vec<u64>, depth: u64) -> Result<Found, Fault> {
        match (objects, &shape[..]) {
            (&[only], []) => self.visit(only, depth + 1),
            (_, [_] | [_, 1]) => self.sequence(objects, true, depth),
            _ if product(&shape) != objects.len() as u64 || objects.is_empty() => Err(super::graph::nonsense()),
            _ => {
                let row = |row| self.objects(row, shape[1..].into(), depth + 1);
                let rows = objects.chunks(objects.len() / shape[0] as usize).map(row).collect::<Result<_, _>>()?;
                self.gather(rows, true)
            }
        }
    }

    fn sequence(&mut self, items: &[Value], is_list: bool, depth: u64) -> Result<Found, Fault> {
        let items = items.iter().map(|&item| self.visit(item, depth + 1)).collect::<Result<_, _>>()?;
        self.gather(items, is_list)
    }

    /// A sequence's items as one array where they make one, and else by their places.
    fn gather(&mut self, items: Vec<Found>, is_list: bool) -> Result<Found, Fault> {
        let number = |item: &Found| if let Found::Number(number) = item { Some(number.to_le_bytes()) } else { None };
        if let Some(numbers) = items.iter().map(number).collect::<Option<Vec<_>>>() {
            let array =
                Array::packed(&Blob::in_memory(numbers.concat()), Element::REAL, vec![items.len() as u64], false)?;
            return Ok(Found::Array(array, Origin::Array));
        }
        if let Some(cells) = items.iter().map(Found::spelled).collect() {
            return Ok(Found::Array(Array::of_cells(cells, Element::TEXT), Origin::Array));
        }
        // Unlike a list, a tuple holds different things, as in `(features, labels)`.
        if let Some(found) = is_list.then(|| joined(&items)).flatten() {
            return Ok(found);
        }
        let prefix = match is_list.then(|| columns(&items)).flatten() {
            Some(columns) if self.are_checkpoints(&columns)? => "checkpoint_",
            Some(columns) => {
                let gather = |(name, column): (&str, Vec<&Found>)| {
                    Ok((name.into(), self.gather(column.into_iter().cloned().collect(), true)?))
                };
                return columns.into_iter().map(gather).collect::<Result<_, _>>().map(Found::Fields);
            }
            None => "",
        };
        Ok(Found::Fields(
            items.into_iter().enumerate().map(|(place, item)| (format!("{prefix}{place}"), item)).collect(),
        ))
    }

    /// Sorted data repeats a batch's labels too, but then they are all one class.
    fn are_checkpoints(&mut self, columns: &[(&str, Vec<&Found>)]) -> Result<bool, Fault> {
        for (name, column) in columns {
            match column[..] {
                [Found::Number(one), Found::Number(next), ..] if name.eq_ignore_ascii_case("epoch") && one != next => {
                    return Ok(true);
                }
                [Found::Array(first, _), .., Found::Array(last, _)]
                    if first.element.is_whole()
                        && first.shape.len() == 1
                        && first.shape == last.shape
                        && first.rows() > CHANCE_REPEAT =>
                {
                    let (first, last) = (first.cells(&mut self.progress)?, last.cells(&mut self.progress)?);
                    if first.values.len() > 1 && first.first_difference(&last).is_none() {
                        return Ok(true);
                    }
                }
                _ => {}
            }
        }
        Ok(false)
    }

    fn dict(&mut self, items: &[Value], depth: u64) -> Result<Found, Fault> {
        let mut entries = Vec::new();
        for (place, &[key, value]) in items.as_chunks().0.iter().enumerate() {
            let key = self.visit(key, depth + 1)?.spelled().unwrap_or_else(|| place.to_string());
            entries.push((key, self.visit(value, depth + 1)?));
        }
        match numbered_names(&entries) {
            Some(names) => Ok(Found::Array(Array::of_cells(names, Element::TEXT), Origin::Array)),
            None => Ok(Found::Fields(entries)),
        }
    }
}

fn is_dict(class: &str) -> bool {
    matches!(class, "collections.OrderedDict" | "collections.defaultdict")
        || class.starts_with("transformers.modeling_outputs.")
}

/// What a tokenizer or a processor returns, which is where the attention mask is.
fn wraps_dict(class: &str) -> bool {
    class.starts_with("transformers.") && (class.ends_with(".BatchEncoding") || class.ends_with(".BatchFeature"))
}

/// The names of a dict such as `id2label` or `class_to_idx`, by their numbers.
fn numbered_names(entries: &[(String, Found)]) -> Option<Cells> {
    let mut names = vec![None; entries.len()];
    for (key, value) in entries {
        let (number, name) = match value {
            Found::Text(name) => (key.clone(), name),
            _ => (value.spelled()?, key),
        };
        *names.get_mut(number.parse::<usize>().ok()?)? = Some(name);
    }
    names.into_iter().collect::<Option<Cells>>().filter(|names| names.len() > 1)
}

/// The columns of a list of records with the same fields, such as `(features, label)` for each example or batch.
fn columns(records: &[Found]) -> Option<Vec<(&str, Vec<&Found>)>> {
    let Found::Fields(first) = records.first()? else { return None };
    let mut columns: Vec<(&str, Vec<&Found>)> = first.iter().map(|(name, _)| (name.as_str(), Vec::new())).collect();
    for record in records {
        let Found::Fields(fields) = record else { return None };
        if !fields.iter().map(|(name, _)| name).eq(first.iter().map(|(name, _)| name)) {
            return None;
        }
        columns.iter_mut().zip(fields).for_each(|((_, column), (_, field))| column.push(field));
    }
    Some(columns)
}

fn joined(items: &[Found]) -> Option<Found> {
    let parts = items.iter().map(|item| if let Found::Array(array, _) = item { Some(array.clone()) } else { None });
    let parts: Vec<Array> = parts.collect::<Option<_>>()?;
    let first = parts.first()?;
    if parts.iter().any(|part| part.element.is_whole() != first.element.is_whole()) {
        return None;
    }
    // Vectors of fractions are one example each, while vectors of whole numbers are batches of labels.
    let are_examples = first.shape.len() == 1 && !first.element.is_whole() && !first.element.is_text();
    match parts.iter().map(Array::as_one_row).collect::<Option<Vec<_>>>().filter(|_| are_examples) {
        Some(rows) => Array::joined(&rows).map(|array| Found::Array(array, Origin::Array)),
        None => Array::joined(&parts).map(|array| Found::Array(array, Origin::List)),
    }
}
