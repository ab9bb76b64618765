//! The comment on a pull request: the size class, where to look, and then the effort.

use super::facts::{facts, headline};
use super::names::{FEW, departures, free, name};
use super::{CAUTION, DEPARTED, FREE, WHERE, places};
use crate::change::{Change, Region};
use crate::report::format::markdown::escape;
use url::Url;

/// A longer link is left out, so that the comment stays within GitHub's 65,536 characters.
const LONGEST_LINK: usize = 1000;
/// The files that left production which a comment names. The summary has more.
const MOST_DEPARTURES: usize = 5;

/// The Markdown for a change in `folder`, with links into the repository at `home`.
pub fn render(change: &Change, folder: &str, home: Option<&Url>) -> String {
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
