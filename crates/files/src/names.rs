//! What the names of files, arrays and columns say about them.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

/// What a name suggests. Whether the array's shape and values agree is decided elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Nothing but a word for labels, as in `y_test`.
    Labels,
    /// Such a word among others, as in `coarse_labels`, but also `class_token`.
    MaybeLabels,
    Predictions,
    ClassNames,
    LayerNames,
    Confusion,
    Mask,
    Ids,
    Parameters,
    Bookkeeping,
}

/// In order of preference, since conclusions need held-out rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Set {
    Test,
    Validation,
    Training,
}

const LABELS: &str = "label labels lbl lbls target targets y ys class classes category categories gt truth";
const OF_LABELS: &str = "true ground gold all one hot onehot id ids idx index";
const PREDICTIONS: &str =
    "pred preds predicted prediction predictions ypred yhat hat prob probs proba probability probabilities";
const IDS: &str = "id ids idx index indices indexes uid uuid key unnamed row rowid \
    file files filename filenames path paths filepath name names";
const PARAMETERS: &str = "weight bias kernel avg sq buffer";
const BOOKKEEPING: &str = "epoch epochs step steps split fold seed layer loss losses acc accuracy confidence correct \
    lr history length lengths timestamp metadata meta";
const CHECKPOINTS: &str = "epoch epochs ep step steps iter iteration ckpt checkpoint round";
const SHARDS: &str = "batch shard part chunk rank";
const NO_MEANING: &str = "arr x data features feature feats feat activations activation acts act embeddings \
    embedding emb embs vectors output outputs hidden representations reps";

fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Where the runs of letters and of digits are; `camelCase` is two.
fn word_spans(name: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut before = ' ';
    for (at, letter) in name.char_indices() {
        let end = at + letter.len_utf8();
        let goes_on = before.is_alphanumeric()
            && before.is_ascii_digit() == letter.is_ascii_digit()
            && !(before.is_lowercase() && letter.is_uppercase());
        match spans.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(span) if goes_on => span.end = end,
            _ => spans.push(at..end),
        }
        before = letter;
    }
    spans
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    word_spans(name).into_iter().map(|span| &name[span])
}

pub fn has_word(name: &str, list: &str) -> bool {
    words(name).any(|word| among(word, list))
}

/// How many of one path's words the other has too, which shows the arrays that belong together.
pub fn shared_words(one: &str, other: &str) -> usize {
    let others: Vec<&str> = words(other).collect();
    words(one).filter(|word| others.iter().any(|other| other.eq_ignore_ascii_case(word))).count()
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn set_named(word: &str) -> Option<Set> {
    let sets = [
        ("test testing xtest ytest", Set::Test),
        ("val valid validation dev eval xval yval", Set::Validation),
        ("train training xtrain ytrain", Set::Training),
    ];
    sets.into_iter().find(|(list, _)| among(word, list)).map(|(_, set)| set)
}

/// The innermost mention counts.
pub fn set_of(path: &str) -> Option<Set> {
    words(path).filter_map(set_named).last()
}

/// What `X_test` and `X` have in common.
pub fn without_set(path: &str) -> Vec<&str> {
    words(path).filter(|word| set_named(word).is_none()).collect()
}

/// Whether a name such as `X` or `arr_0` could stand for any layer.
pub fn is_generic(name: &str) -> bool {
    without_set(name).iter().all(|word| among(word, NO_MEANING) || is_number(word))
}

/// Goes by the innermost part of the path that says anything.
pub fn hint(path: &str) -> Option<Hint> {
    path.rsplit('/').map(telling_words).find(|words| !words.is_empty()).and_then(|words| hint_of_words(&words))
}

fn telling_words(name: &str) -> Vec<&str> {
    let mut words: Vec<&str> = words(name).collect();
    if let Some(at) = words.windows(2).position(|pair| is_marker(pair[0], pair[1], CHECKPOINTS)) {
        words.remove(at);
    }
    if let Some(at) = words.windows(2).position(|pair| is_marker(pair[0], pair[1], SHARDS)) {
        words.remove(at);
    }
    let numbered_layer = words.windows(2).any(|pair| is_marker(pair[0], pair[1], "layer step"));
    if numbered_layer {
        words.insert(0, "numbered");
    }
    let telling = |word| match word {
        _ if among(word, "ytrain ytest yval") => Some("y"),
        _ if is_number(word)
            || among(word, "arr")
            || set_named(word).is_some() && !among(word, "xtrain xtest xval") =>
        {
            None
        }
        _ => Some(word),
    };
    words.into_iter().filter_map(telling).collect()
}

fn hint_of_words(words: &[&str]) -> Option<Hint> {
    let any = |list| words.iter().any(|word| among(word, list));
    let only = |lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| among(word, list)));
    let last = |list| words.last().is_some_and(|word| among(word, list));
    Some(match () {
        () if any("confusion confmat") || only(&["cm"]) || any("conf") && last("mat matrix") => Hint::Confusion,
        () if any(PREDICTIONS) && (last(PREDICTIONS) || any(LABELS)) => Hint::Predictions,
        () if any("layer layers") && last("names") => Hint::LayerNames,
        () if any(LABELS) && (last("names") || any("to")) || any("classnames") => Hint::ClassNames,
        () if any(LABELS) && only(&[LABELS, OF_LABELS]) => Hint::Labels,
        () if any(LABELS) => Hint::MaybeLabels,
        () if last("mask masks") => Hint::Mask,
        () if last(IDS) || only(&["index level"]) && any("index") => Hint::Ids,
        () if last(PARAMETERS) && words.len() > 1 && (!last("avg sq") || any("exp")) => Hint::Parameters,
        () if only(&[BOOKKEEPING, "is"]) => Hint::Bookkeeping,
        () => return None,
    })
}

/// A numbered word in a path, such as `epoch_10`.
pub struct Marker<'a> {
    pub text: &'a str,
    pub number: u64,
    /// The path without it.
    pub rest: String,
}

fn is_marker(word: &str, next: &str, list: &str) -> bool {
    is_number(next) && among(word, list)
}

/// Finds it by its first word, its number, and the last word that belongs to it.
fn marker<'a>(path: &'a str, find: impl Fn(&[&str], usize) -> Option<(usize, usize)>) -> Option<Marker<'a>> {
    let spans = word_spans(path);
    let words: Vec<&str> = spans.iter().map(|span| &path[span.clone()]).collect();
    let (first, (number, last)) = (0..words.len()).find_map(|first| Some((first, find(&words, first)?)))?;
    let span = spans[first].start..spans[last].end;
    let joints = ['_', '-', '.', ' ', '='];
    let (before, after) = (path[..span.start].trim_end_matches(joints), &path[span.end..]);
    let after = if before.is_empty() || before.ends_with('/') { after.trim_start_matches(joints) } else { after };
    let rest = [before, after].concat().split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
    Some(Marker { text: &path[span], number: words[number].parse().ok()?, rest })
}

/// `epoch_2_step_100` is one marker.
pub fn checkpoint_marker(path: &str) -> Option<Marker<'_>> {
    marker(path, |words, first| {
        let pairs = words[first..].chunks_exact(2).take_while(|pair| is_marker(pair[0], pair[1], CHECKPOINTS)).count();
        (pairs > 0).then(|| (first + 1, first + 2 * pairs - 1))
    })
}

/// `batch_3`, or `00003-of-00008`.
pub fn shard_marker(path: &str) -> Option<Marker<'_>> {
    marker(path, |words, first| match words[first..] {
        [word, number, ..] if is_marker(word, number, SHARDS) => Some((first + 1, first + 1)),
        [number, of, total, ..] if is_number(number) && is_marker(of, total, "of") => Some((first, first + 2)),
        _ => None,
    })
}

pub fn is_named_as_labels(path: &str) -> bool {
    hint(path) == Some(Hint::Labels)
}

/// Typeset tables have their own minus, and East Asian keyboards full-width signs, digits and letters.
pub fn plain_form(letter: char) -> char {
    match letter {
        '−' => '-',
        '！'..='～' => char::from(b'!' + (letter as u32 - '！' as u32) as u8),
        _ => letter,
    }
}

/// Two names that may be meant as one: they differ only in case, width, spaces, unseen marks or a closing period.
pub fn lookalikes(names: &[String]) -> Option<[&String; 2]> {
    let is_seen = |&letter: &char| {
        !letter.is_whitespace() && !matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let outline = |name: &str| {
        String::from_iter(name.chars().filter(is_seen).map(plain_form)).trim_end_matches('.').to_lowercase()
    };
    let mut seen = HashMap::new();
    names.iter().find_map(|name| Some([seen.insert(outline(name), name)?, name]))
}

/// `layer2` before `layer10`, and whole numbers by value, so that -2 comes before -1.
pub fn natural_order(one: &str, other: &str) -> Ordering {
    let value = |name: &str| name.parse::<f64>().ok().filter(|value| value.is_finite());
    let order = match (value(one), value(other)) {
        (Some(one), Some(other)) => one.total_cmp(&other),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => pieces(one).cmp(pieces(other)),
    };
    order.then_with(|| one.cmp(other))
}

/// Runs of digits, which compare by length and then by text, between other runs, which ignore case.
/// Comparing keys makes the order total, which `sort` needs if it is not to panic.
fn pieces(name: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
    name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit()).map(|run| {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            (run.len() - zeros, run[zeros..].to_vec())
        } else {
            (usize::MAX, run.to_ascii_lowercase())
        }
    })
}

/// Checkpoints without a number still have a place: `init` before `epoch_1`, and `final` after.
pub fn checkpoint_order(one: &str, other: &str) -> Ordering {
    let stage = |name| {
        i8::from(has_word(name, "final after last best trained finetuned post"))
            - i8::from(has_word(name, "init initial before untrained random start pre"))
    };
    stage(one).cmp(&stage(other)).then_with(|| natural_order(one, other))
}

/// For each path, its shortest ending that no other shares and that does not start with a bare number.
pub fn shortest_unique(paths: &[&str]) -> Vec<String> {
    fn endings(path: &str) -> impl Iterator<Item = &str> {
        path.rmatch_indices('/').map(|(at, _)| &path[at + 1..]).chain([path])
    }
    let mut counts = std::collections::HashMap::<&str, usize>::new();
    paths.iter().flat_map(|path| endings(path)).for_each(|ending| *counts.entry(ending).or_default() += 1);
    let mut uses = std::collections::HashMap::<&str, usize>::new();
    let name = |&path| {
        let telling = |ending: &&str| counts[ending] == 1 && !ending.split('/').next().is_some_and(is_number);
        let name = endings(path).find(telling).unwrap_or(path);
        match *uses.entry(name).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => name.to_owned(),
            nth => format!("{name} ({nth})"),
        }
    };
    paths.iter().map(name).collect()
}
