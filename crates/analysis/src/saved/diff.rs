//! Where two values differ, in the terms of their JSON.

use eulerscope_types::Difference;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

/// Differences that are listed, before the rest are only counted.
const LISTED: usize = 20;
const SHOWN_CHARACTERS: usize = 120;
/// The t-quantile of an interval comes from the platform's logarithm, whose last bits are not pinned.
const INTERVAL_ROUNDING: f64 = 1e-9;

#[derive(Default)]
pub struct Differences {
    pub first: Vec<Difference>,
    pub count: usize,
}

impl Differences {
    pub fn add(&mut self, place: &str, saved: String, recomputed: String) {
        self.count += 1;
        if self.first.len() < LISTED {
            self.first.push(Difference { place: place.into(), saved, recomputed });
        }
    }

    pub fn between<T: PartialEq + Serialize>(&mut self, place: &str, saved: &T, recomputed: &T) {
        if saved != recomputed {
            // By way of text, so that the download needs no second serializer for every type.
            let json = |value: &T| serde_json::from_slice(&serde_json::to_vec(value)?);
            let [saved, recomputed] = [saved, recomputed].map(|value| json(value).expect("results are plain JSON"));
            self.walk(place, &saved, &recomputed);
        }
    }

    fn walk(&mut self, place: &str, saved: &Value, recomputed: &Value) {
        match (saved, recomputed) {
            _ if saved == recomputed => {}
            (Value::Object(one), Value::Object(other)) => {
                // What was found comes before the evidence for it, and the verdict first of all.
                let keys = one.keys().chain(other.keys()).unique();
                for key in keys.sorted_by_key(|key| (*key != "verdict", *key != "quotient", *key == "evidence")) {
                    let place = if place.is_empty() { key.clone() } else { format!("{place}.{key}") };
                    self.walk(&place, &saved[key], &recomputed[key]);
                }
            }
            (Value::Array(one), Value::Array(other)) if one.len() == other.len() => {
                if place.ends_with(".interval") && is_rounding(one, other) {
                    return;
                }
                let differing = one.iter().zip(other).enumerate().filter(|(_, (one, other))| one != other);
                // A curve or a list of numbers counts once.
                let most = if name(&one[0]).is_some() || place.ends_with("evidence") { usize::MAX } else { 1 };
                for (index, (one, other)) in differing.take(most) {
                    self.walk(&format!("{place}[{}]", name(one).unwrap_or(index.to_string())), one, other);
                }
            }
            _ => self.add(place, shown(saved), shown(recomputed)),
        }
    }
}

fn is_rounding(one: &[Value], other: &[Value]) -> bool {
    let [one, other] = [one, other].map(|ends| ends.iter().filter_map(Value::as_f64).collect::<Vec<_>>());
    let slack = INTERVAL_ROUNDING * other.iter().map(|end| end.abs()).sum::<f64>();
    one.iter().zip(&other).all(|(one, other)| (one - other).abs() <= slack)
}

/// What a layer, a step, a test or a floor is called.
fn name(value: &Value) -> Option<String> {
    let step = || Some(format!("{} → {}", value["before"].as_str()?, value["after"].as_str()?));
    let classes = || Some(value["classes"].as_array()?.iter().filter_map(Value::as_str).join(", "));
    let floor = || Some(format!("floor {}", value["level"].as_u64()?));
    step().or_else(|| value["name"].as_str().map(String::from)).or_else(classes).or_else(floor)
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::String(text) => text.chars().take(SHOWN_CHARACTERS).collect(),
        _ => value.to_string().chars().take(SHOWN_CHARACTERS).collect(),
    }
}
