//! Which columns of a table are features, and which stand apart from them.

use super::{Apart, Origin, Stored};
use crate::array::{Array, Data, Element, Table};
use crate::error::Fault;
use crate::names::{self, Hint};
use crate::progress::Progress;
use crate::sort::sort_by_key;
use indexmap::IndexMap;
use std::sync::Arc;

/// The most columns whose values are held in memory as possible labels or ids.
const HELD_COLUMNS: usize = 32;
/// Fewer numbered columns than this, such as `x1` and `x2`, are not a layer of their own.
const SMALLEST_FAMILY: usize = 3;

pub struct Column {
    pub name: Option<String>,
    pub content: Content,
    /// Where it first holds text, if it does: the line and the cell.
    pub first_text: Option<(u64, String)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Blank,
    Text,
    Whole(Whole),
    Real,
    /// Each cell is an array; the second length is 1 unless lists are nested.
    List([u64; 2]),
    Other(&'static str),
}

/// A summary of a column of whole numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Whole {
    least: f64,
    greatest: f64,
    rising: bool,
}

impl Content {
    pub fn add(&mut self, value: f64) {
        match self {
            Self::Real => {}
            // A gap says nothing of the kind.
            Self::Whole(_) if value.is_nan() => {}
            _ if value.fract() != 0.0 => *self = Self::Real,
            Self::Whole(whole) => {
                whole.rising &= value > whole.greatest;
                (whole.least, whole.greatest) = (whole.least.min(value), whole.greatest.max(value));
            }
            _ => *self = Self::Whole(Whole { least: value, greatest: value, rising: true }),
        }
    }

    fn is_number(self) -> bool {
        matches!(self, Self::Whole(_) | Self::Real)
    }

    /// A dead unit's zeros are whole numbers too, but do not count.
    fn varying_whole(self) -> Option<Whole> {
        if let Self::Whole(whole) = self { Some(whole).filter(|whole| whole.least < whole.greatest) } else { None }
    }
}

impl Column {
    fn hint(&self) -> Option<Hint> {
        match self.name.as_deref()? {
            // As pandas and R write their row names.
            "" => Some(Hint::Ids),
            name => names::hint(&name.replace('/', " ")),
        }
    }

    /// What precedes its number, as `f` in `f12`. Columns without a header are all of one family.
    fn family(&self) -> Option<&str> {
        let Some(name) = &self.name else { return Some("") };
        let stem = name.trim_end_matches(char::is_numeric);
        // Names such as `pixel_3_4` and `3x4` are positions in one image.
        let is_position = names::has_word(stem, "pixel px") || stem.starts_with(char::is_numeric);
        (stem.len() < name.len())
            .then(|| if is_position { "" } else { stem.trim_end_matches(['_', '-', '.', ' ', ':']) })
    }

    fn title(&self, index: usize) -> String {
        self.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("column {}", index + 1))
    }
}

pub fn arrays(
    table: Arc<dyn Table>,
    columns: &[Column],
    rows: usize,
    wanted: &dyn Fn(&str) -> bool,
    progress: &mut Progress,
) -> Result<Vec<Stored>, Fault> {
    let (groups, apart) = divide(columns, rows, wanted)?;
    let over = |indices: Vec<usize>, axes: &[u64], element| Array {
        shape: [&[rows as u64], axes].concat(),
        element,
        data: Data::Columns(table.clone(), indices),
    };
    let lone_name =
        |name: &str| if groups.len() + apart.len() == 1 && columns[0].name.is_none() { "" } else { name }.to_owned();
    let mut arrays = Vec::new();
    for (name, members) in &groups {
        let all_whole = members.iter().all(|&i| matches!(columns[i].content, Content::Whole(_)));
        let array =
            over(members.clone(), &[members.len() as u64], if all_whole { Element::WHOLE } else { Element::REAL });
        arrays.push((members[0], Stored { path: name.clone(), array, origin: Origin::Columns, captured: None }));
    }

    let paths: IndexMap<usize, String> = apart.keys().map(|&i| (i, lone_name(&columns[i].title(i)))).collect();

    let is_short =
        |&i: &usize| matches!(columns[i].content, Content::Text | Content::Whole(_)) || columns[i].first_text.is_some();
    let mut held: Vec<usize> = apart.keys().copied().filter(is_short).collect();
    sort_by_key(&mut held, |&i| (!wanted(&paths[&i]), columns[i].hint().is_none()));
    held.truncate(HELD_COLUMNS);
    sort_by_key(&mut held, |&i| i);
    let cells = if held.is_empty() { Vec::new() } else { table.cells(&held, progress)? };
    let mut cells: IndexMap<usize, _> = held.into_iter().zip(cells).collect();
    for (index, why) in apart {
        let is_text = columns[index].content == Content::Text || columns[index].first_text.is_some();
        let array = match (cells.swap_remove(&index), columns[index].content) {
            (Some(cells), _) => Array::of_cells(cells, if is_text { Element::TEXT } else { Element::WHOLE }),
            (None, Content::List([len, 1])) => over(vec![index], &[len], Element::REAL),
            (None, Content::List(axes)) => over(vec![index], &axes, Element::REAL),
            (None, Content::Other(what)) => Array::unreadable(what, vec![rows as u64]),
            (None, _) if is_text => Array::unreadable("text, in a table of many such columns", vec![rows as u64]),
            (None, _) => over(vec![index], &[], Element::REAL),
        };
        let origin = if array.shape.len() > 1 { Origin::Array } else { Origin::Column { index, why } };
        arrays.push((index, Stored { path: paths[&index].clone(), array, origin, captured: None }));
    }
    sort_by_key(&mut arrays, |(index, _)| *index);
    Ok(arrays.into_iter().map(|(_, stored)| stored).collect())
}

/// The groups of feature columns by their names, and the columns apart.
type Division = (Vec<(String, Vec<usize>)>, IndexMap<usize, Apart>);

fn divide(columns: &[Column], rows: usize, wanted: &dyn Fn(&str) -> bool) -> Result<Division, Fault> {
    let is_padding =
        |column: &Column| column.content == Content::Blank && column.name.as_deref().unwrap_or("").is_empty();
    let (mut numbers, others): (Vec<usize>, Vec<usize>) = (0..columns.len())
        .filter(|&i| !is_padding(&columns[i]))
        .partition(|&i| columns[i].content.is_number() || columns[i].content == Content::Blank);
    if let Some(&inner) = others.iter().find(|&&i| interrupts_family(columns, i)) {
        refuse_text(columns, &[inner])?;
    }
    let untitled = numbers.is_empty() && columns.iter().all(|column| column.name.is_none());
    let mut apart: IndexMap<usize, Apart> =
        others.iter().map(|&i| (i, if untitled { Apart::Untitled } else { Apart::Different })).collect();
    let has_lists = others.iter().any(|&i| matches!(columns[i].content, Content::List(_)));
    let names_labels = |i: usize| columns[i].hint() == Some(Hint::Labels);
    let labelled = (0..columns.len()).any(|i| names_labels(i) && !is_coordinate(columns, i));

    let families = families(columns, &numbers);
    let in_family = |i: usize| columns[i].family().is_some_and(|family| families.contains_key(family));
    let numbered: usize = families.values().map(Vec::len).sum();
    let only_families = has_lists || 2 * numbered > numbers.len();
    let first = numbers.first().copied();
    numbers.retain(|&i| {
        let column = &columns[i];
        let is_index = column.content.varying_whole().is_some_and(|whole| {
            let counts = whole.greatest - whole.least + 1.0 == rows as f64;
            Some(i) == first && if rows > 20 { whole.rising || counts } else { whole.rising && counts && rows > 4 }
        });
        let by_name = match column.hint() {
            Some(Hint::Ids | Hint::Parameters | Hint::Mask) => column.content != Content::Real,
            Some(_) => !is_coordinate(columns, i),
            None => false,
        };
        let why = match () {
            () if column.name.as_deref() == Some("") && Some(i) == first => Apart::Index,
            () if is_index && !names_labels(i) => Apart::Index,
            () if wanted(&column.title(i)) || !in_family(i) && (by_name || only_families) => Apart::Different,
            () => return true,
        };
        apart.insert(i, why);
        false
    });
    for (i, why) in whole_at_edges(columns, &numbers) {
        // Beside named labels, these are ids, counts or predictions, unless their names make them features.
        if !labelled || why == Apart::Different && !in_family(i) && numbers.len() > SMALLEST_FAMILY {
            apart.insert(i, why);
        }
    }
    numbers.retain(|i| !apart.contains_key(i));
    refuse_text(columns, &numbers)?;

    let mut groups = IndexMap::<&str, Vec<usize>>::new();
    for &i in &numbers {
        let family = columns[i].family().filter(|&family| {
            families.contains_key(family) && (only_families && families.len() > 1 || names::hint(family).is_some())
        });
        groups.entry(family.unwrap_or_default()).or_default().push(i);
    }
    if let [only] = numbers[..] {
        groups.clear();
        apart.insert(only, Apart::Perhaps);
    }
    Ok((groups.into_iter().map(|(name, members)| (name.to_owned(), members)).collect(), apart))
}

fn families<'a>(columns: &'a [Column], numbers: &[usize]) -> IndexMap<&'a str, Vec<usize>> {
    let mut families = IndexMap::<&str, Vec<usize>>::new();
    for &i in numbers {
        if let Some(family) = columns[i].family() {
            families.entry(family).or_default().push(i);
        }
    }
    let binary = |&i: &usize| columns[i].content.varying_whole().is_some_and(|whole| whole.greatest == 1.0);
    let is_pair_of_classes = |family: &str, members: &[usize]| match names::hint(family) {
        Some(Hint::Labels) => members.iter().all(binary),
        hint => hint == Some(Hint::Predictions) && members.iter().all(|&i| columns[i].content == Content::Real),
    };
    families.retain(|family, members| {
        members.len() >= SMALLEST_FAMILY || members.len() == 2 && is_pair_of_classes(family, members)
    });
    families
}

/// A `y` beside an `x` is a coordinate, unless its whole numbers are the only candidate for the labels.
fn is_coordinate(columns: &[Column], index: usize) -> bool {
    let is_named = |column: &Column, name| column.name.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(name));
    let other_labels = |column: &Column| column.hint() == Some(Hint::Labels) && !is_named(column, "y");
    is_named(&columns[index], "y")
        && columns.iter().any(|column| is_named(column, "x"))
        && (columns[index].content == Content::Real || columns.iter().any(other_labels))
}

fn interrupts_family(columns: &[Column], index: usize) -> bool {
    let family = columns[index].family();
    let is_kin = |column: &Column| column.content == Content::Real && family.is_some() && column.family() == family;
    index > 0 && is_kin(&columns[index - 1]) && columns.get(index + 1).is_some_and(is_kin)
}

fn refuse_text(columns: &[Column], features: &[usize]) -> Result<(), Fault> {
    let texts = features.iter().filter_map(|&i| Some((i, columns[i].first_text.as_ref()?)));
    match texts.min_by_key(|(_, (line, _))| line) {
        Some((i, (line, text))) => {
            let place = columns[i].name.as_ref().map_or_else(|| columns[i].title(i), |name| format!("column “{name}”"));
            Err(Fault::Line { line: *line, problem: format!("has “{text}” in {place}, where a number belongs") })
        }
        None => Ok(()),
    }
}

/// Labels and ids without a telling name sit at an edge, as whole numbers among fractions or small ones among pixels.
fn whole_at_edges(columns: &[Column], numbers: &[usize]) -> Vec<(usize, Apart)> {
    let whole = |i: &usize| columns[*i].content.varying_whole();
    let leading = numbers.iter().take_while(|i| whole(i).is_some()).count();
    let trailing = numbers[leading..].iter().rev().take_while(|i| whole(i).is_some()).count();
    let middle = &numbers[leading..numbers.len() - trailing];
    if numbers.iter().any(|&i| columns[i].content == Content::Real) {
        let at_edges = leading + trailing <= (middle.len() / 2).max(3) && middle.iter().all(|i| whole(i).is_none());
        return numbers.iter().filter(|i| at_edges && whole(i).is_some()).map(|&i| (i, Apart::Different)).collect();
    }
    let greatest = numbers.iter().filter_map(whole).map(|whole| whole.greatest).fold(0.0, f64::max);
    let is_small =
        |i: &&usize| whole(i).is_some_and(|whole| whole.least.abs() <= 1.0 && 4.0 * whole.greatest <= greatest);
    [numbers.first(), numbers.last()].into_iter().flatten().filter(is_small).map(|&i| (i, Apart::Perhaps)).collect()
}
