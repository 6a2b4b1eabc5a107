use super::Stored;
use crate::{bytes::Blob, error::Fault, progress::Progress};
pub fn open(_: &Blob, _: &dyn Fn(&str) -> bool, _: &mut Progress) -> Result<Vec<Stored>, Fault> {
    Err(Fault::Foreign("Parquet"))
}
