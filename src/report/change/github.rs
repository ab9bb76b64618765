//! What the action writes: the comment on a pull request, and outputs for later steps.

use super::facts::{facts, headline};
use super::names::{FEW, departures, free, name};
use super::{CAUTION, ChangeReport, DEPARTED, FREE, WHERE, places};
use crate::change::{Change, Region, Verdict};
use crate::estimate::Estimate;
use crate::quantity::Forecast;
use crate::report::format::markdown::escape;
use url::Url;

/// A longer link is left out, so that the comment stays within GitHub's 65,536 characters.
const LONGEST_LINK: usize = 1000;
/// The files that left production which a comment names. The summary has more.
const MOST_DEPARTURES: usize = 5;

/// The size class, where to look, and then the effort, for a change in `folder`, with links into the repository at `home`.
pub fn comment(change: &ChangeReport, folder: &str, home: Option<&Url>) -> String {
    let within = if folder.is_empty() { String::new() } else { format!(" in {}", name(folder)) };
    let mut parts = vec![format!("### {}", escape(&(headline(change) + &within)))];
    let place = |region| {
        let location = escape(&places::location(region));
        let location =
            link(change, region, home).map_or(location.clone(), |url| format!("[{location}](<{url}>)"));
        format!("{location} {}", escape(&places::detail(region)))
    };
    parts.extend(list(WHERE, places::heaviest(change).take(places::SHOWN).map(place)));
    let facts = facts(change).into_iter().map(|(label, value)| format!("**{label}:** {}", escape(&value)));
    parts.push(facts.collect::<Vec<_>>().join("\\\n"));
    parts.extend(list(DEPARTED, departures(change, MOST_DEPARTURES).iter().map(|line| escape(line))));
    parts.extend(list(FREE, free(change, FEW).iter().map(|line| escape(line))));
    let caution = if change.shows_hours { CAUTION } else { "This sizes the change, not its author." };
    parts.push(format!("<sub>{caution} From cargo see-estimate.</sub>"));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn list(title: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let bullets: String = items.map(|item| format!("\n- {item}")).collect();
    (!bullets.is_empty()).then(|| format!("**{title}**\n{bullets}"))
}

fn link(change: &Change, region: &Region, home: Option<&Url>) -> Option<String> {
    let mut url = home?.clone();
    url.path_segments_mut().ok()?.extend(["blob", change.head.as_ref()?]).extend(region.path.split('/'));
    url.set_fragment(Some(&format!("L{}-L{}", region.first_line, region.last_line)));
    // Markdown would read `&amp;` in a name as `&`.
    Some(url.as_str().replace('&', "%26").replace('@', "%40")).filter(|url| url.len() <= LONGEST_LINK)
}

/// The outputs for a change.
pub fn change_outputs(change: &Change) -> Vec<(&'static str, String)> {
    let gate = match change.verdict() {
        Verdict::Ungated => "none",
        Verdict::Passed => "passed",
        Verdict::Waived => "waived",
        Verdict::Failed => "failed",
    };
    let mut outputs = shared(change.lines, change.function_points.total, change.effort.hours);
    outputs.extend([
        ("size", change.size.name().to_owned()),
        ("added", change.change.added.to_string()),
        ("modified", change.change.modified.to_string()),
        ("deleted", change.change.deleted.to_string()),
        ("gate", gate.to_owned()),
    ]);
    outputs
}

/// The outputs for a whole repository.
pub fn estimate_outputs(estimate: &Estimate) -> Vec<(&'static str, String)> {
    let hours = estimate.effort.map(|effort| effort.hours).unwrap_or_default();
    shared(estimate.size.logical, estimate.size.function_points.estimate, hours)
}

fn shared(lines: u64, points: f64, hours: Forecast) -> Vec<(&'static str, String)> {
    let figures = [
        ("function-points", points),
        ("hours", hours.estimate),
        ("hours-low", hours.low),
        ("hours-high", hours.high),
    ];
    figures
        .into_iter()
        .map(|(name, value)| (name, format!("{value:.2}")))
        .chain([("lines", lines.to_string())])
        .collect()
}
