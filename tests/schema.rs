//! `schema`, through the binary. `.ci/checks/pages.sh` runs a full validator.

use crate::common::Scratch;
use serde_json::Value;

#[test]
fn a_schema_requires_exactly_the_keys_of_a_plain_run() {
    let project = Scratch::repository();
    project.write("main.py", "print(1)\n").commit();
    for (name, args) in [("estimate", &[][..]), ("count", &["count"]), ("trend", &["trend"])] {
        let schema: Value = serde_json::from_str(&project.run(&["schema", name]).ok()).unwrap();
        let mut required: Vec<_> =
            schema["required"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let output = project.json(args);
        let mut keys: Vec<_> = output.as_object().unwrap().keys().collect();
        required.sort();
        keys.sort();
        assert_eq!(required, keys, "{name}");
        assert_eq!(schema["properties"]["schema_version"]["const"], output["schema_version"]);
    }
}
