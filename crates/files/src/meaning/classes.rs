//! From the labels' values to named classes in natural order.

use super::catalog::Catalog;
use crate::array::Cells;
use crate::error::Error;
use crate::formats::{Apart, Origin};
use crate::names::{hint, is_number, lookalikes, natural_order};
use crate::progress::Progress;
use crate::sort::{sort_by, sort_by_key};
use eulerscope_types::{ClassInfo, Role};
use std::sync::Arc;

pub struct Classes {
    pub infos: Vec<ClassInfo>,
    pub of_row: Vec<u32>,
    /// For each class, the value that the labels have for it.
    pub values: Vec<String>,
    /// For each class, its number: the label itself, or its place among the class names.
    pub numbers: Option<Vec<usize>>,
}

impl Classes {
    pub fn new(catalog: &mut Catalog, labels: &Cells, progress: &mut Progress) -> Result<Self, Error> {
        let mut names: Vec<String> = labels.values.iter().map(|value| value.to_string()).collect();
        let mut numbers: Option<Vec<usize>> = names.iter().map(|name| name.parse().ok()).collect();
        if let Some(given) = class_names(catalog, labels, numbers.as_deref(), progress)? {
            match &numbers {
                Some(numbers) => names = named(numbers, &given),
                None => numbers = names.iter().map(|name| given.values.get_index_of(name.as_str())).collect(),
            }
        }
        let alike = lookalikes(&names)
            .map(|[one, other]| format!("“{one}” and “{other}” look alike, but count as two classes."));
        catalog.notes.extend(alike);

        let mut order: Vec<usize> = (0..names.len()).collect();
        sort_by(&mut order, |&one, &other| natural_order(&names[one], &names[other]));
        let mut class_of_code = vec![0; order.len()];
        order.iter().enumerate().for_each(|(class, &code)| class_of_code[code] = class as u32);
        let of_row: Vec<u32> = labels.codes.iter().map(|&code| class_of_code[code as usize]).collect();
        let mut infos: Vec<ClassInfo> =
            order.iter().map(|&code| ClassInfo { name: names[code].clone(), rows: 0 }).collect();
        of_row.iter().for_each(|&class| infos[class as usize].rows += 1);
        Ok(Self {
            infos,
            of_row,
            values: order.iter().map(|&code| labels.values[code].to_string()).collect(),
            numbers: numbers.map(|numbers| order.iter().map(|&code| numbers[code]).collect()),
        })
    }
}

/// Labels count from 1 if they lack 0 and reach the number of names.
fn first_number(numbers: &[usize], names: usize) -> usize {
    usize::from(!numbers.contains(&0) && numbers.contains(&names))
}

/// The first list of names that covers the labels.
fn class_names(
    catalog: &mut Catalog,
    labels: &Cells,
    numbers: Option<&[usize]>,
    progress: &mut Progress,
) -> Result<Option<Arc<Cells>>, Error> {
    let mut found: Option<Arc<Cells>> = None;
    let mut lists = catalog.with_role(Role::ClassNames);
    sort_by_key(&mut lists, |&i| catalog.entries[i].chosen.role.is_none());
    for index in lists {
        let names = catalog.cells(index, progress)?;
        let is_per_row = names.len() == labels.len() && !names.all_different();
        // A list of numbers, such as `np.unique(y)`, names nothing.
        let are_words = names.iter().all(|name| !name.is_empty()) && catalog.entries[index].array.element.is_text();
        let covers = match numbers {
            Some(numbers) => {
                let end = names.len() + first_number(numbers, names.len());
                numbers.iter().all(|&number| number < end)
            }
            None => names.all_different() && labels.values.iter().all(|value| names.values.contains(value)),
        };
        match () {
            () if found.is_some() || is_per_row || !are_words => {
                catalog.entries[index].set(Role::Ignored, "not needed to name the classes")
            }
            () if covers => found = Some(without_header(catalog, index, names, numbers.unwrap_or_default())),
            () => catalog.leave_out(index, &format!("its {} names do not cover the labels", names.len())),
        }
    }
    Ok(found)
}

/// One name too many may be a header, which would give every class its neighbour's name.
fn without_header(catalog: &mut Catalog, index: usize, names: Arc<Cells>, numbers: &[usize]) -> Arc<Cells> {
    let entry = &catalog.entries[index];
    let is_text_line = matches!(entry.origin, Origin::Column { why: Apart::Untitled, .. });
    if !is_text_line || numbers.iter().max().is_none_or(|greatest| greatest + 2 != names.len()) {
        return names;
    }
    let (list, first) = (catalog.describe(entry), names.get(0));
    // pandas heads a series without a name with 0.
    if hint(first).is_some() || first == "0" && !is_number(names.get(1)) {
        catalog.notes.push(format!("{list} has a name too many, so “{first}” is taken for its header."));
        return Arc::new(names.iter().skip(1).collect());
    }
    catalog
        .notes
        .push(format!("{list} has a name too many. “{first}” is taken for class 0; remove it if it is a header."));
    names
}

/// ImageNet has two classes named “crane”, so such names keep their numbers.
fn named(numbers: &[usize], names: &Cells) -> Vec<String> {
    let first = first_number(numbers, names.len());
    let mut uses = vec![0; names.values.len()];
    names.codes.iter().for_each(|&code| uses[code as usize] += 1);
    let name = |&number: &usize| match (names.get(number - first), uses[names.codes[number - first] as usize]) {
        (name, 1) => name.to_owned(),
        (name, _) => format!("{name} ({number})"),
    };
    numbers.iter().map(name).collect()
}

pub fn blocks(count: usize, rows: u64) -> Result<Cells, Error> {
    if count < 2 || !rows.is_multiple_of(count as u64) {
        let why = if count < 2 {
            "two classes are needed".into()
        } else {
            format!("they do not divide into {count} equal blocks")
        };
        return Err(Error::Unsuitable { subject: format!("the {rows} rows"), why });
    }
    Ok((0..rows).map(|row| (row / (rows / count as u64)).to_string()).collect())
}
