//! The columns of a Parquet file, from its tree of fields.

use super::nonsense;
use crate::array::{Element, Kind};
use crate::error::Fault;
use crate::formats::join_path;
use crate::limits;
use polars_parquet_format::{ConvertedType, FieldRepetitionType, LogicalType, SchemaElement, Type};
use std::slice::Iter;

#[derive(Clone)]
pub struct Leaf {
    pub name: String,
    /// Text has no width: each value has its own.
    pub element: Element,
    /// The definition level of a value that is present.
    pub defined: u32,
    /// How many lists it lies in, which is its greatest repetition level.
    pub depth: u32,
}

const OTHER: Element = Element::new(Kind::Other("an unknown type"), 0);

/// The fields are listed depth first, after a root.
pub fn leaves(schema: &[SchemaElement]) -> Result<Vec<Leaf>, Fault> {
    let (mut fields, mut leaves) = (schema.iter(), Vec::new());
    let root = fields.next().ok_or_else(nonsense)?;
    let outside = Leaf { name: String::new(), element: OTHER, defined: 0, depth: 0 };
    add_children(root, &outside, 0, &mut fields, &mut leaves)?;
    limits::COLUMNS.check(leaves.len() as u64)?;
    Ok(leaves)
}

fn add_children(
    parent: &SchemaElement,
    around: &Leaf,
    nesting: u64,
    fields: &mut Iter<SchemaElement>,
    leaves: &mut Vec<Leaf>,
) -> Result<(), Fault> {
    limits::NESTING.check(nesting)?;
    let count = parent.num_children.unwrap_or(0);
    for _ in 0..count {
        let field = fields.next().ok_or_else(nonsense)?;
        let repeated = field.repetition_type == Some(FieldRepetitionType::REPEATED);
        // A list is wrapped in fields named `list` and `element`, which mean nothing to the user.
        let is_wrapper = count == 1 && nesting > 0 && (repeated || around.depth > 0);
        let leaf = Leaf {
            name: join_path(&around.name, if is_wrapper { "" } else { &field.name }),
            element: element(field),
            defined: around.defined + u32::from(field.repetition_type != Some(FieldRepetitionType::REQUIRED)),
            depth: around.depth + u32::from(repeated),
        };
        match field.num_children {
            Some(1..) => add_children(field, &leaf, nesting + 1, fields, leaves)?,
            _ => leaves.push(leaf),
        }
    }
    Ok(())
}

fn element(field: &SchemaElement) -> Element {
    let converted = |types: &[ConvertedType]| field.converted_type.is_some_and(|own| types.contains(&own));
    let whole = match &field.logical_type {
        Some(LogicalType::INTEGER(integer)) => Some(if integer.is_signed { Kind::Signed } else { Kind::Unsigned }),
        Some(_) => None,
        None if converted(&[
            ConvertedType::UINT_8,
            ConvertedType::UINT_16,
            ConvertedType::UINT_32,
            ConvertedType::UINT_64,
        ]) =>
        {
            Some(Kind::Unsigned)
        }
        None if converted(&[
            ConvertedType::INT_8,
            ConvertedType::INT_16,
            ConvertedType::INT_32,
            ConvertedType::INT_64,
        ]) =>
        {
            Some(Kind::Signed)
        }
        None => field.converted_type.is_none().then_some(Kind::Signed),
    };
    match (field.type_, &field.logical_type, whole) {
        (Some(Type::BOOLEAN), ..) => Element::new(Kind::Bool, 1),
        (Some(Type::INT32), _, Some(kind)) => Element::new(kind, 4),
        (Some(Type::INT64), _, Some(kind)) => Element::new(kind, 8),
        (Some(Type::FLOAT), ..) => Element::new(Kind::Float, 4),
        (Some(Type::DOUBLE), ..) => Element::REAL,
        (Some(Type::FIXED_LEN_BYTE_ARRAY), Some(LogicalType::FLOAT16(_)), _) => Element::new(Kind::Float, 2),
        (Some(Type::BYTE_ARRAY), Some(LogicalType::STRING(_)), _) => Element::TEXT,
        (Some(Type::BYTE_ARRAY), ..) if converted(&[ConvertedType::UTF8, ConvertedType::ENUM]) => Element::TEXT,
        _ => OTHER,
    }
}
