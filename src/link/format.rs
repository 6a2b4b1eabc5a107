//! A link as text. `docs/reference.md` defines it.

use crate::samples::{SAMPLES, SWEEP};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use eulerscope_types::{Choice, Tab, Task, Toy, View};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u32 = 1;
/// Of the JSON. That is room for the names of some ten thousand files.
const MOST_BYTES: usize = 1 << 20;
const MOST_UNASKED: usize = 8;
/// Of a file's SHA-256, a link keeps this many hexadecimal digits.
const FINGERPRINT_DIGITS: usize = 16;

const DAMAGED: &str = "This link is damaged. It may have been cut short: ask for it again, or copy all of it.";
const NEWER: &str = "This link was made by a newer Eulerscope. Reload the page, with a network, to get that.";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    pub view: View,
    pub files: Vec<Origin>,
    pub choices: Vec<Choice>,
    pub asked: Vec<Extra>,
    pub embed: Option<Embed>,
}

/// Where a file comes from. A fingerprint is absent while it is still being worked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Own { name: String, sha256: Option<String> },
    Web { url: String, sha256: Option<String> },
    Sample(String),
    Toy(Toy),
}

/// A part of a view that waits to be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extra {
    Comparison,
    Mixup,
    NullFloor,
    Redraws,
    Spectrum,
    Stability,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Embed {
    /// The view without the page around it. In Learn, that is one lesson.
    View,
    /// By its title.
    Figure(String),
}

impl Extra {
    pub fn of(task: &Task) -> Option<Self> {
        match task {
            Task::Compare(_) => Some(Self::Comparison),
            Task::Mixup(_) => Some(Self::Mixup),
            Task::NullFloor(_) => Some(Self::NullFloor),
            Task::Redraws(_) => Some(Self::Redraws),
            Task::Spectrum(_) => Some(Self::Spectrum),
            Task::Stability(_) => Some(Self::Stability),
            _ => None,
        }
    }
}

impl Origin {
    pub fn fingerprint(&self) -> Option<&str> {
        match self {
            Self::Own { sha256, .. } | Self::Web { sha256, .. } => sha256.as_deref(),
            Self::Sample(_) | Self::Toy(_) => None,
        }
    }

    /// Takes a whole SHA-256.
    pub fn with_fingerprint(mut self, whole: Option<&str>) -> Self {
        if let Self::Own { sha256, .. } | Self::Web { sha256, .. } = &mut self {
            *sha256 = whole.map(|whole| whole[..FINGERPRINT_DIGITS].into());
        }
        self
    }

    fn check(&self) -> Result<(), String> {
        match self {
            Self::Sample(name)
                if !SAMPLES.iter().chain([&SWEEP]).any(|sample| sample.files.contains(&name.as_str())) =>
            {
                Err(format!("There is no sample “{name}”."))
            }
            Self::Toy(toy) => toy.check(),
            _ if !self.fingerprint().is_none_or(is_fingerprint) => {
                Err(format!("A fingerprint has {FINGERPRINT_DIGITS} hexadecimal digits."))
            }
            _ => Ok(()),
        }
    }
}

impl Link {
    /// Without the `#`. Empty for the page as it starts.
    pub fn fragment(&self) -> String {
        let changed = without(json(self), &json(&Self::default()));
        changed.map(|changed| packed(&changed.to_string())).unwrap_or_default()
    }

    pub fn read(fragment: &str) -> Result<Self, String> {
        if fragment.is_empty() {
            return Ok(Self::default());
        }
        let (version, text) = fragment.split_once('.').ok_or(DAMAGED)?;
        match version.strip_prefix('v').and_then(|number| number.parse::<u32>().ok()) {
            Some(VERSION) => {}
            Some(VERSION..) => return Err(NEWER.into()),
            _ => return Err(DAMAGED.into()),
        }
        // A link at the end of a sentence often takes the punctuation along.
        let bytes = URL_SAFE_NO_PAD.decode(text.trim_end_matches(['.', ',', ';', ')', '='])).map_err(|_| DAMAGED)?;
        let bytes = decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).map_err(|_| DAMAGED)?;
        let given: Value = serde_json::from_slice(&bytes).map_err(|_| DAMAGED)?;

        let unfit = |cause: String| format!("This link cannot be opened. {cause}");
        let link =
            Self::deserialize(over(json(&Self::default()), &given)).map_err(|error| match error.to_string() {
                cause if cause.starts_with("unknown variant") => NEWER.into(),
                cause => unfit(format!("A value does not fit: {cause}.")),
            })?;
        // A setting that this release would pass over could change the numbers.
        if !knows(&json(&link), &given) {
            return Err(NEWER.into());
        }
        link.view.check().and_then(|()| check_files(&link)).map_err(unfit)?;
        Ok(link)
    }
}

fn is_fingerprint(text: &str) -> bool {
    text.len() == FINGERPRINT_DIGITS && text.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

/// Samples and toys are fetched or made without asking, so their number is bounded.
fn check_files(Link { files, view, .. }: &Link) -> Result<(), String> {
    let most = if view.tab == Tab::Models { SWEEP.files.len() } else { MOST_UNASKED };
    let unasked = files.iter().filter(|file| matches!(file, Origin::Sample(_) | Origin::Toy(_))).count();
    if unasked > most {
        return Err(format!("It may name at most {most} samples and toys, not {unasked}."));
    }
    files.iter().try_for_each(Origin::check)
}

fn json(link: &Link) -> Value {
    serde_json::to_value(link).expect("every key is text")
}

fn packed(json: &str) -> String {
    format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json.as_bytes(), 9)))
}

/// Whether both are values of one struct, and not two variants of an enum.
fn are_alike(one: &Value, other: &Value) -> bool {
    one.as_object().zip(other.as_object()).is_some_and(|(one, other)| one.keys().all(|key| other.contains_key(key)))
}

/// What differs from `usual`, if anything.
fn without(value: Value, usual: &Value) -> Option<Value> {
    match (are_alike(&value, usual), value) {
        (_, value) if value == *usual => None,
        (true, Value::Object(fields)) => {
            let changed = |(key, value): (String, Value)| without(value, &usual[&key]).map(|value| (key, value));
            Some(fields.into_iter().filter_map(changed).collect())
        }
        (_, value) => Some(value),
    }
}

/// The inverse of [`without`].
fn over(mut usual: Value, changed: &Value) -> Value {
    let Some(fields) = changed.as_object().filter(|_| are_alike(changed, &usual)) else { return changed.clone() };
    fields.iter().for_each(|(key, value)| usual[key] = over(usual[key].take(), value));
    usual
}

/// Whether every key of `given` has its place in `understood`.
fn knows(understood: &Value, given: &Value) -> bool {
    match given {
        Value::Object(fields) => {
            fields.iter().all(|(key, value)| understood.get(key).is_some_and(|own| knows(own, value)))
        }
        Value::Array(items) => items.iter().enumerate().all(|(place, item)| knows(&understood[place], item)),
        _ => true,
    }
}

#[cfg(test)]
mod tests;
