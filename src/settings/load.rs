//! Finding and reading settings files.

use super::{LinkError, Settings};
use crate::source::{Source, path};
use crate::{Error, Result, files};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;

/// The name of the settings file.
pub const FILE_NAME: &str = "see-estimate.toml";

/// What the user asks for, before any project has had its say. Every use case takes its settings in this form.
#[derive(Debug, Clone, Default)]
pub struct UserSettings {
    /// These override a project's own.
    pub settings: Settings,
    /// Whether to ignore the settings that the scanned code brings.
    pub ignore_project: bool,
}

impl UserSettings {
    /// The settings that hold for `source`: these, and then its own.
    pub fn resolve(&self, source: &Source) -> Result<Settings> {
        let own = if self.ignore_project { Settings::default() } else { Settings::load(source)? };
        Ok(self.settings.clone().or(own))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    workspace: Section,
    package: Section,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Section {
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    #[serde(rename = "see-estimate")]
    settings: Settings,
}

impl Settings {
    /// The settings that `source` holds, then those of the folders above it in its repository.
    ///
    /// The files that they name are read through the source too, and so never from outside it.
    pub fn load(source: &Source) -> Result<Self> {
        let prefix = source.git().map_or("", |git| &git.prefix);
        let top = source.top();
        let mut settings = Self::in_folder(&top, prefix)?;
        for folder in path::ancestors(prefix) {
            let below = path::below(prefix, folder).unwrap_or_default();
            settings = settings.or(Self::in_folder(&top, folder)?.inherited_by(below));
        }
        Ok(settings)
    }

    /// The settings file at `path`, which the user chose, and which may therefore name files anywhere.
    pub fn open(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let bytes = files::read(path, files::MAX_RULES_BYTES)?;
        Ok(parse::<Self>(&files::decode(&bytes), path)?
            .linked(|name, _| files::read_text(&folder.join(name))))
    }

    fn in_folder(top: &Source, folder: &str) -> Result<Self> {
        let rules = |name| top.read_rules(&locate(top, folder, name)?);
        let shown = |name| Path::new(folder).join(name);
        let mut settings = rules(FILE_NAME)?
            .map(|text| parse::<Self>(&text, &shown(FILE_NAME)))
            .transpose()?
            .unwrap_or_default();
        // A manifest that does not speak of us is not ours to find fault with.
        if let Some(text) = rules("Cargo.toml").ok().flatten().filter(|text| text.contains("see-estimate")) {
            let manifest: Manifest = parse(&text, &shown("Cargo.toml"))?;
            settings =
                settings.or(manifest.workspace.metadata.settings).or(manifest.package.metadata.settings);
        }
        Ok(settings.linked(|name, setting| match top.read(&locate(top, folder, name)?)? {
            Some(bytes) => Ok(files::decode(&bytes).into_owned()),
            None if top.directory().is_some() => Err(LinkError::Missing(name.into()).into()),
            None => Err(LinkError::NotCommitted(name.into(), setting).into()),
        }))
    }

    fn linked(mut self, read: impl Fn(&str, &'static str) -> Result<String>) -> Self {
        for (setting, file) in [("calibration", &mut self.calibration), ("ratios", &mut self.ratios)] {
            file.iter_mut().for_each(|file| file.fill(|name| read(name, setting)));
        }
        self
    }

    /// What still holds for the folder `below`: its paths are rebased, and the whole's team and budget are not its own.
    pub fn inherited_by(self, below: &str) -> Self {
        let rebase =
            |patterns: Vec<String>| patterns.iter().filter_map(|pattern| rebased(pattern, below)).collect();
        Self {
            exclude: rebase(self.exclude),
            roles: self.roles.into_iter().map(|(role, patterns)| (role, rebase(patterns))).collect(),
            contributors: None,
            team_size: None,
            age_years: None,
            attributes: BTreeMap::new(),
            budget: None,
            budget_hours: None,
            ..self
        }
    }
}

fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|cause| {
        let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
        // Pasted from a page or a word processor, these look right and are not.
        let hint = match line.contains(['\u{a0}', '“', '”', '‘', '’']) {
            true => "\nthis line has a no-break space or a curly quote: type it again",
            false => "",
        };
        let message = cause.to_string().replace("expected f64", "expected a number, with no quotes");
        Error::file(path, message.trim_end().to_owned() + hint)
    })
}

/// The path from the top to the file that `name` in `folder` stands for, through links that stay in the project.
fn locate(top: &Source, folder: &str, name: &str) -> Result<String> {
    const MOST_LINKS: usize = 8;
    let mut place =
        inside(folder, &name.replace('\\', "/")).ok_or_else(|| LinkError::Outside(name.into()))?;
    let refuse = |why| Error::file(&Path::new(folder).join(name), why);
    for _ in 0..MOST_LINKS {
        let Some(target) = top.link(&place)? else { return Ok(place) };
        place = inside(path::split(&place).0, &target).ok_or_else(|| refuse(LinkError::LeadsOutside))?;
    }
    Err(refuse(LinkError::Circle))
}

/// The path from the top to `name` in `folder`, unless it leads outside on any system.
fn inside(folder: &str, name: &str) -> Option<String> {
    if name.starts_with(['/', '~']) || name.contains(':') { None } else { path::resolve(folder, name) }
}

/// A gitignore pattern as seen from the folder `below`, if it can match anything inside that folder.
fn rebased(pattern: &str, below: &str) -> Option<String> {
    let (sign, glob) = pattern.strip_prefix('!').map_or(("", pattern), |glob| ("!", glob));
    if !glob.trim_end_matches('/').contains('/') {
        return Some(pattern.to_owned());
    }
    let mut rest = glob.trim_start_matches('/');
    for folder in below.split('/') {
        let (first, tail) = rest.split_once('/')?;
        if first == "**" {
            break;
        }
        rest = globset::Glob::new(first).ok()?.compile_matcher().is_match(folder).then_some(tail)?;
    }
    // A pattern for the folder as a whole is dropped: the user has asked for that folder.
    (!matches!(rest, "" | "*" | "**")).then(|| format!("{sign}/{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_follow_the_folder() {
        let seen = |pattern| rebased(pattern, "apps/web");
        assert_eq!(seen("*.gen.ts").unwrap(), "*.gen.ts");
        assert_eq!(seen("!apps/*/old/").unwrap(), "!/old/");
        assert_eq!(seen("apps/**/old").unwrap(), "/**/old");
        assert_eq!([seen("apps/api/old"), seen("/apps/web/"), seen("/old")], [None, None, None]);
    }

    #[test]
    fn named_files_stay_inside() {
        assert_eq!(inside("a/b", "../c.json").unwrap(), "a/c.json");
        assert_eq!([inside("a", "../../c"), inside("", "/etc/c"), inside("", r"C:\c")], [None, None, None]);
    }

    #[test]
    fn every_line_of_the_template_is_a_valid_setting() {
        let live: Vec<_> =
            super::super::TEMPLATE.lines().map(|line| line.strip_prefix("# ").unwrap_or(line)).collect();
        assert_eq!(parse::<Settings>(super::super::TEMPLATE, Path::new("")).unwrap(), Settings::default());
        assert_eq!(parse::<Settings>(&live.join("\n"), Path::new("")).unwrap().team_size.unwrap().get(), 4.0);
    }
}
