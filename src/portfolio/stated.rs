//! Settings as names and values, for lists and appendices.

use crate::settings::Settings;
use serde_json::Value;
use std::collections::BTreeMap;

/// Between the items of a setting that is a list.
const SEPARATOR: &str = "; ";

/// What `settings` says that `base` does not. A name inside a table is `table.name`.
pub fn beyond(settings: &Settings, base: &Settings) -> BTreeMap<String, String> {
    if settings == base {
        return BTreeMap::new();
    }
    let [mut stated, base] =
        [settings, base].map(|it| BTreeMap::from_iter(flat(None, &serde_json::json!(it))));
    stated.retain(|name, value| base.get(name) != Some(value));
    stated
}

fn flat(name: Option<&str>, value: &Value) -> Vec<(String, String)> {
    let inner = |key: &String| name.map_or_else(|| key.clone(), |table| format!("{table}.{key}"));
    match value {
        Value::Null => Vec::new(),
        Value::Object(table) => {
            table.iter().flat_map(|(key, value)| flat(Some(&inner(key)), value)).collect()
        }
        _ => vec![(name.unwrap_or_default().to_owned(), text(value))],
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(SEPARATOR),
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}
