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
    let (mut stated, base) = (flat(settings), flat(base));
    stated.retain(|name, value| base.get(name) != Some(value));
    stated
}

fn flat(settings: &Settings) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    collect("", &serde_json::to_value(settings).unwrap_or_default(), &mut found);
    found
}

fn collect(name: &str, value: &Value, found: &mut BTreeMap<String, String>) {
    match value {
        Value::Null => {}
        Value::Object(table) => {
            let inner = |key: &str| if name.is_empty() { key.to_owned() } else { format!("{name}.{key}") };
            table.iter().for_each(|(key, value)| collect(&inner(key), value, found));
        }
        _ => drop(found.insert(name.to_owned(), text(value))),
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(SEPARATOR),
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}
