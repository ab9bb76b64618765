//! The name of a file's language, from its path, its `#!` line and its first lines. No file is opened.

use super::{Kind, Language, catalog, clues};
use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use tokei::LanguageType;

type Names = FxHashMap<&'static str, &'static str>;

fn invert(table: &[(&'static str, &'static str)]) -> Names {
    table.iter().flat_map(|&(name, keys)| keys.split(' ').map(move |key| (key, name))).collect()
}

static EXTENSIONS: Lazy<Names> = Lazy::new(|| invert(catalog::EXTENSIONS));
static FILE_NAMES: Lazy<Names> = Lazy::new(|| invert(catalog::FILE_NAMES));
static INTERPRETERS: Lazy<Names> = Lazy::new(|| invert(catalog::INTERPRETERS));

/// Endings that say more than the last extension does.
const SUFFIXES: [(&str, &str); 4] =
    [(".blade.php", "Blade"), (".scala.html", "Twirl"), (".cs.st", "Smalltalk"), (".pck.st", "Smalltalk")];

/// Names that take any extension, as in `Dockerfile.dev`.
const STEMS: [&str; 4] = ["Dockerfile", "Containerfile", "Makefile", "Jenkinsfile"];

fn file_name(path: &str) -> &str {
    crate::source::path::split(path).1
}

/// The name without its extension, and the extension in lower case. A leading dot starts no extension.
fn split(name: &str) -> Option<(&str, Cow<'_, str>)> {
    let (stem, extension) = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty())?;
    let has_capitals = extension.bytes().any(|byte| byte.is_ascii_uppercase());
    Some((stem, if has_capitals { extension.to_ascii_lowercase().into() } else { extension.into() }))
}

/// The usual language of an extension in lower case.
pub fn by_extension(extension: &str) -> Option<&'static str> {
    // A list of patterns, which tokei takes for a Dockerfile.
    if extension == "dockerignore" {
        return None;
    }
    let added = EXTENSIONS.get(extension).copied();
    added.or_else(|| LanguageType::from_file_extension(extension).map(LanguageType::name))
}

fn by_name(name: &str) -> Option<&'static str> {
    let by_suffix = || SUFFIXES.iter().find(|(suffix, _)| name.ends_with(suffix)).map(|&(_, found)| found);
    FILE_NAMES.get(name).copied().or_else(by_suffix)
}

fn by_stem(stem: &str) -> Option<&'static str> {
    STEMS.contains(&stem).then(|| by_name(stem))?
}

fn by_shebang(text: &[u8]) -> Option<&'static str> {
    let rest = text.strip_prefix(b"#!")?;
    let line = rest[..rest.len().min(256)].split(|&byte| byte == b'\n').next()?;
    let mut words = std::str::from_utf8(line).ok()?.split_whitespace().map(file_name);
    let program = words.find(|word| *word != "env" && !word.starts_with('-') && !word.contains('='))?;
    let unversioned = program.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    INTERPRETERS.get(program).or_else(|| INTERPRETERS.get(unversioned)).copied()
}

impl Language {
    /// Whether a file of this name could be in any language. If not, it need not be read.
    pub(crate) fn is_candidate(path: &str) -> bool {
        let name = file_name(path);
        split(name).is_none_or(|(stem, extension)| {
            by_extension(&extension).is_some()
                || clues::shared(&extension).is_some()
                || by_name(name).or_else(|| by_stem(stem)).is_some()
        })
    }

    /// The language of a file, from its `/`-separated path and its [`crate::count::scan::text`].
    pub(crate) fn detect(path: &str, text: &[u8]) -> Option<Self> {
        let language = detect(path, text).and_then(Self::named)?;
        // Many formats of XML borrow an extension: Qt's `.ts`, Tiled's `.tsx`, geography's `.gml`.
        let is_xml = text.starts_with(b"<?xml")
            && language.kind() == Kind::Programming
            && language.islands().is_none();
        if is_xml { Self::named("XML") } else { Some(language) }
    }
}

/// The name of the language of the file at `path`.
fn detect(path: &str, text: &[u8]) -> Option<&'static str> {
    let name = file_name(path);
    // `config.h.in` is a C header with holes in it.
    let template = name.strip_suffix(".in").filter(|_| by_name(name).is_none());
    let name = template.unwrap_or(name);
    if let Some(found) = by_name(name) {
        return Some(found);
    }
    let Some((stem, extension)) = split(name) else { return by_shebang(text) };
    let usual = by_extension(&extension);
    match clues::shared(&extension) {
        Some(shared) => shared
            .choose(text)
            .or_else(|| usual.filter(|_| shared.has_default))
            .or_else(|| by_stem(stem))
            .or_else(|| by_shebang(text)),
        None => usual.or_else(|| by_stem(stem)),
    }
}
