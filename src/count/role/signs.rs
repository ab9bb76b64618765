//! What a file's own name and text say of its role.

use super::banner::Banner;
use super::conventions::files::{self, Name};
use super::manifest::Manifest;
use super::{header, shape};
use crate::count::scan::Scan;
use crate::count::{Kind, Language, Lines};
use crate::source::path;
use memchr::memmem;

/// The evidence in one file, apart from the folders around it.
#[derive(Debug, Default)]
pub struct Signs {
    pub name: Option<Name>,
    /// Its lines of code, in all languages.
    pub code: u64,
    /// The rule by which a program wrote it.
    pub generated: Option<&'static str>,
    /// The rule by which it is data, though written as source.
    pub data: Option<&'static str>,
    pub manifest: Option<Manifest>,
    pub banner: Option<Box<Banner>>,
    /// It is named like a test, and declares tests to a framework.
    pub declares_tests: bool,
    /// It is named like a test, and asserts or runs something.
    pub checks: bool,
}

impl Signs {
    pub fn of(path: &str, language: Language, text: &[u8], scan: &Scan) -> Self {
        let name = files::BY_NAME.get(path, false).copied();
        let extension = path::split_extension(path::split(path).1).1;
        let mut lines = Lines::default();
        scan.parts.iter().for_each(|part| lines += part.lines);
        let is_suspect = matches!(name, Some(Name::LikelyTest | Name::PerhapsTest));
        let declares =
            |line: &[u8]| files::TEST_DECLARATIONS.iter().any(|start| line.starts_with(start.as_bytes()));
        let has = |word: &&str| memmem::find(text, word.as_bytes()).is_some();
        let is_code = matches!(language.kind(), Kind::Programming | Kind::Markup) && extension != "ipynb";
        let is_web = matches!(extension, "js" | "mjs" | "cjs" | "css" | "scss" | "less");
        Self {
            name,
            code: lines.code,
            manifest: Manifest::of(path, text),
            generated: header::generated(language, text)
                .or_else(|| is_code.then(|| shape::built(extension, text, lines))?),
            data: is_code.then(|| shape::data(extension, language, text, lines)).flatten(),
            banner: is_web.then(|| Banner::of(text)).flatten().map(Box::new),
            declares_tests: is_suspect
                && text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start).any(declares),
            checks: is_suspect && files::CHECKS.iter().any(has),
        }
    }
}
