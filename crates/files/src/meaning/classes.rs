//! From the labels' values to named classes in natural order.

use super::catalog::Catalog;
use crate::array::Cells;
use crate::error::Error;
use crate::names::natural_order;
use crate::progress::Progress;
use crate::sort::{sort_by, sort_by_key};
use eulerscope_types::{ClassInfo, Role};
use std::collections::HashMap;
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
        note_lookalikes(catalog, &names);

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
            () if covers => found = Some(names),
            () => catalog.leave_out(index, &format!("its {} names do not cover the labels", names.len())),
        }
    }
    Ok(found)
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

/// What is left of a name without letter case, a closing period, or the way in which its accents are written.
fn outline(name: &str) -> String {
    let mut outline = String::new();
    for letter in name.trim_end_matches('.').to_lowercase().chars() {
        // macOS writes the accents in file names apart from their letters.
        let is_accent = ('\u{300}'..='\u{36f}').contains(&letter);
        if is_accent {
            outline.pop();
        }
        outline.push(if is_accent || ('à'..='ž').contains(&letter) { '?' } else { letter });
    }
    outline
}

fn note_lookalikes(catalog: &mut Catalog, names: &[String]) {
    let mut seen = HashMap::new();
    if let Some((one, other)) = names.iter().find_map(|name| Some((seen.insert(outline(name), name)?, name))) {
        catalog.notes.push(format!("“{one}” and “{other}” look alike, but count as two classes."));
    }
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
