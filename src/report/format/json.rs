//! JSON for programs.

use crate::Result;
use crate::report::Report;
use serde::Serialize;

/// Rises when a key is removed or changes its meaning.
pub const SCHEMA_VERSION: u32 = 1;

/// What every JSON report has around its own keys.
#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Envelope<R> {
    /// The version of this format.
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: u32,
    /// The report's own keys.
    #[serde(flatten)]
    pub report: R,
    /// What the reader should beware of.
    pub warnings: Vec<String>,
}

/// The report as one indented object.
pub fn render(report: &impl Report) -> Result<String> {
    let envelope = Envelope { schema_version: SCHEMA_VERSION, report, warnings: report.warnings() };
    let json = serde_json::to_string_pretty(&envelope).map_err(super::unwritten)?;
    Ok(printable(&json) + "\n")
}

/// The same JSON, with escapes for what would steer a terminal or a GitHub runner. Only its strings can hold that.
pub fn printable(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if character != '\n' && super::text::is_steering(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe.replace("##[", "##\\u005b")
}

/// The JSON Schema of what [`render`] writes for an `R`, which is the result of `command`.
pub fn schema<R: schemars::JsonSchema>(command: &str) -> String {
    let generator = schemars::generate::SchemaSettings::draft2020_12().for_serialize().into_generator();
    let mut schema = generator.into_root_schema_for::<Envelope<R>>();
    schema.insert("title".into(), format!("cargo see-estimate: {command}").into());
    schema.insert("description".into(), format!("The JSON output of `{command}`.").into());
    format!("{:#}\n", schema.as_value())
}
