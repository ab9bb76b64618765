//! The heaviest regions of a change as a GitLab Code Quality report.

use super::places;
use crate::change::Change;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

/// More findings than this would bury a merge request's real ones.
const MOST_FINDINGS: usize = 10;

/// One JSON array of findings.
pub fn render(change: &Change) -> String {
    let finding = |(rank, region): (usize, &crate::change::Region)| {
        // GitLab hides a finding whose fingerprint the target branch's report has, so it holds the merge base.
        let identity = format!("{} {rank} {}", change.merge_base, region.path);
        json!({
            "description": format!("{}. {}", places::title(region), places::weight(region)),
            "check_name": "see-estimate",
            "fingerprint": format!("{:032x}", xxh3_128(identity.as_bytes())),
            "severity": if change.fails() { "major" } else { "info" },
            "location": { "path": region.path, "lines": { "begin": region.first_line, "end": region.last_line } },
        })
    };
    format!(
        "{:#}\n",
        places::heaviest(change).take(MOST_FINDINGS).enumerate().map(finding).collect::<Value>()
    )
}
