//! The name of a file's language, from its path, its `#!` line and its first lines. No file is opened.

use super::clues::{self, Otherwise};
use super::{Kind, Language, catalog, linguist};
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
    let language =
        |program| INTERPRETERS.get(program).or_else(|| linguist::find(linguist::INTERPRETERS, program));
    language(program).or_else(|| language(unversioned)).copied()
}

/// A file's language.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Detected {
    pub language: Language,
    /// Whether the file could be in another one too, and shows neither.
    pub is_guess: bool,
}

impl Language {
    /// Whether a file of this name could be in any language. If not, it need not be read.
    pub(crate) fn is_candidate(path: &str) -> bool {
        let name = file_name(path);
        split(name).is_none_or(|(stem, extension)| {
            by_extension(&extension).is_some()
                || clues::shared(&extension).is_some()
                || by_name(name).or_else(|| by_stem(stem)).is_some()
                || linguist::claim(&extension).is_some()
                || linguist::find(linguist::FILE_NAMES, name).is_some()
        })
    }

    /// Whether the name alone leaves no doubt of a file's language.
    pub(crate) fn is_settled(path: &str) -> bool {
        let name = file_name(path);
        let is_plain = |(_, extension): (_, Cow<str>)| {
            by_extension(&extension).is_some()
                && clues::shared(&extension).is_none_or(|shared| shared.otherwise == Otherwise::Usual)
                && linguist::claim(&extension).is_none_or(|claim| !claim.is_shared)
        };
        by_name(name).is_some() || split(name).is_none_or(is_plain)
    }

    /// The language of a file, from its `/`-separated path and its [`crate::count::scan::text`].
    pub(crate) fn detect(path: &str, text: &[u8]) -> Option<Self> {
        detect(path, text).map(|found| found.language)
    }
}

/// The same as [`Language::detect`], with any doubt.
pub fn detect(path: &str, text: &[u8]) -> Option<Detected> {
    let name = file_name(path);
    // `config.h.in` is a C header with holes in it.
    let name = name.strip_suffix(".in").filter(|_| by_name(name).is_none()).unwrap_or(name);
    let listed = || linguist::find(linguist::FILE_NAMES, name).copied();
    let (found, is_guess) = match (by_name(name), split(name)) {
        (Some(found), _) => (found, false),
        (None, None) => (by_shebang(text).or_else(listed)?, false),
        (None, Some((stem, extension))) => {
            let named = || by_stem(stem).or_else(listed);
            by_content(&extension, text, named)?
        }
    };
    let language = Language::named(found)?;
    // Many formats of XML borrow an extension: Qt's `.ts`, Tiled's `.tsx`, geography's `.gml`.
    let is_xml = text.starts_with(b"<?xml")
        && language.kind() == Kind::Programming
        && language.islands().is_none()
        && found != "Structured Text";
    Some(if is_xml {
        Detected { language: Language::named("XML")?, is_guess: false }
    } else {
        Detected { language, is_guess }
    })
}

/// The language of a file with `extension`, and whether that is a guess. Our own tables come before Linguist's.
fn by_content(
    extension: &str,
    text: &[u8],
    named: impl Fn() -> Option<&'static str>,
) -> Option<(&'static str, bool)> {
    let shared = clues::shared(extension);
    if let Some(found) = shared.and_then(|shared| shared.choose(text)) {
        return Some((found, false));
    }
    let (otherwise, claim) = (shared.map(|shared| shared.otherwise), linguist::claim(extension));
    let ours = match otherwise {
        Some(Otherwise::Likely(name)) => Some(name),
        Some(Otherwise::IfCommented(name)) => {
            let mut lines =
                text[..text.len().min(HEAD)].split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start);
            lines.any(|line| matches!(line, [b'/', b'*' | b'/', ..])).then_some(name)
        }
        Some(Otherwise::Uncounted) => None,
        _ => by_extension(extension),
    };
    if ours.is_none()
        && let Some(found) = named()
    {
        return Some((found, false));
    }
    // A rare language's claim on an extension does not make code of a table of numbers.
    let is_plausible = |name: &&str| {
        ours.is_some()
            || looks_like_code(text)
            || Language::named(name).is_some_and(|found| found.kind() == Kind::Data)
    };
    if let Some(test) = claim.and_then(|claim| claim.test(text)) {
        return test.0.filter(is_plausible).or(ours).map(|found| (found, false));
    }
    let is_shared = otherwise
        .map_or(claim.is_some_and(|claim| claim.is_shared), |otherwise| otherwise != Otherwise::Usual);
    let usual = || {
        claim?
            .usual
            .filter(|_| !matches!(otherwise, Some(Otherwise::Uncounted | Otherwise::IfCommented(_))))
            .filter(is_plausible)
    };
    match by_shebang(text).filter(|_| is_shared || ours.is_none()) {
        Some(found) if shared.is_some() || claim.is_some() => Some((found, false)),
        _ => Some((ours.or_else(usual)?, is_shared)),
    }
}

/// The bytes by which code is told from data.
const HEAD: usize = 8192;

/// Whether `text` is no data, and has the punctuation of a program.
fn looks_like_code(text: &[u8]) -> bool {
    let head = &text[..text.len().min(HEAD)];
    let marks = head.iter().filter(|byte| b"=(){}[];:<>$\"".contains(byte)).count();
    !looks_like_data(text) && head.iter().filter(|byte| byte.is_ascii_alphabetic()).count() < 100 * marks
}

/// Whether `text` starts as JSON, settings, a key, a table of numbers or a sequence does.
pub fn looks_like_data(text: &[u8]) -> bool {
    let head = text[..text.len().min(HEAD)].trim_ascii();
    let first = head.split(|&byte| byte == b'\n').next().unwrap_or(head).trim_ascii();
    let is_format = match head {
        [b'{' | b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'"' | b'{', ..]) => true,
        [b'[', ..] => first.ends_with(b"]") && !first.contains(&b'(') && !first.contains(&b'='),
        _ => head.starts_with(b"-----BEGIN"),
    };
    let count = |test: fn(&u8) -> bool| head.iter().filter(|byte| test(byte)).count();
    let letters = count(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    is_format
        || letters < count(u8::is_ascii_digit)
        || head.len() >= 40 * (1 + count(u8::is_ascii_whitespace))
}
