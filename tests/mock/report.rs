//! Figures from the JSON of `diff`.

use serde_json::Value;

pub fn hours(report: &Value) -> f64 {
    report["effort"]["hours"]["estimate"].as_f64().unwrap()
}

pub fn lines(amount: &Value) -> [u64; 3] {
    ["added", "modified", "deleted"].map(|key| amount[key].as_u64().unwrap())
}

/// The value of `key` for each file.
pub fn each_file(report: &Value, key: &str) -> Value {
    report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| (file["path"].as_str().unwrap(), file[key].clone()))
        .collect()
}
