//! Whether the product's code uses a folder, or the folder the product's code.
//!
//! Only the files nearest to the folder are read, so one file costs no more to judge than a few hundred.

use super::conventions::files;
use super::directory::Directory;
use crate::source::path;
use rustc_hash::FxHashSet;

/// The extensions of languages that import each other.
const FAMILIES: [&[&str]; 8] = [
    &["ts", "tsx", "js", "jsx", "mjs", "mts", "cjs", "vue", "svelte"],
    &["py"],
    &["rs"],
    &["go"],
    &["php"],
    &["cs"],
    &["dart"],
    &["rb"],
];

/// How a line begins that imports something. One that is indented is conditional, or in a test.
const KEYWORDS: &[&str] = &[
    "import ",
    "from ",
    "} from ",
    "use ",
    "pub use ",
    "using ",
    "require ",
    "require_relative ",
    "require_once ",
];

/// The files of a folder that are read to see what it imports.
const OWN_FILES: usize = 8;

/// Whether one of the `most` production files nearest to `folder`, no higher than `top`, imports from it.
pub fn is_imported(folder: &Directory, top: &str, most: usize, counts: impl Fn(&str) -> bool) -> bool {
    let inner: Vec<_> = folder.clone().product_folders("").take(OWN_FILES).collect();
    let files = inner.iter().flat_map(|inner| &inner.files);
    let held: FxHashSet<_> = files.map(|file| path::split_extension(file).1).collect();
    let holds = |family: &[&str]| family.iter().any(|extension| held.contains(extension));
    let extensions: Vec<_> = FAMILIES.into_iter().filter(|family| holds(family)).flatten().copied().collect();
    if extensions.is_empty() {
        return false;
    }
    let name = path::split(&folder.path).1;
    let (mut searched, mut left) = (folder.path.as_str(), most);
    for around in path::ancestors(&folder.path).take_while(|around| path::below(around, top).is_some()) {
        for near in folder.open(around).product_folders(searched).take(most) {
            let code = near.files.iter().filter(|file| extensions.contains(&path::split_extension(file).1));
            for file in code.filter(|file| files::BY_NAME.get(file, false).is_none()) {
                let (importer, text) = (path::join(&near.path, file), near.text(file).unwrap_or_default());
                if text.contains(name)
                    && counts(&importer)
                    && imports(&importer, &text).any(|import| import.leads_into(&folder.path))
                {
                    return true;
                }
                left -= 1;
                if left == 0 {
                    return false;
                }
            }
        }
        searched = around;
    }
    false
}

/// Whether most of the files in `folder` import from the rest of the project, which no library does.
pub fn uses_project(folder: &Directory) -> bool {
    let is_code = |file: &&str| FAMILIES.iter().any(|family| family.contains(&path::split_extension(file).1));
    let parent = folder.open(path::split(&folder.path).0);
    let others = parent.folders.iter().map(|name| path::join(&parent.path, name));
    let others: Vec<_> = others.chain(path::ancestors(&folder.path).map(str::to_owned)).collect();
    let (mut using, mut all) = (0, 0);
    for file in folder.product_files().filter(is_code).take(OWN_FILES) {
        let (importer, text) = (path::join(&folder.path, file), folder.text(file).unwrap_or_default());
        let mut found = imports(&importer, &text).peekable();
        all += usize::from(found.peek().is_some());
        using += usize::from(found.any(|import| {
            !import.leads_into(&folder.path) && others.iter().any(|other| import.leads_into(other))
        }));
    }
    2 * using > all
}

/// What a line imports.
enum Import<'a> {
    /// A path from the root of the source.
    Path(String),
    /// The names of a module, from a root that only the build knows. `is_own` if that is the project's.
    Module { names: Vec<&'a str>, is_own: bool, importer: &'a str },
}

impl Import<'_> {
    fn leads_into(&self, folder: &str) -> bool {
        match self {
            Self::Path(path) => path::below(path, folder).is_some(),
            Self::Module { names, is_own, importer } => {
                let (parent, name) = path::split(folder);
                let is = |found: &str, folder: &str| {
                    folder.rsplit(['/', '.']).next().is_some_and(|last| last.eq_ignore_ascii_case(found))
                };
                names.windows(2).any(|pair| is(pair[0], parent) && is(pair[1], name))
                    || *is_own && names.first() == Some(&name) && path::below(importer, parent).is_some()
            }
        }
    }
}

/// What the file at `importer` imports, whatever the configuration.
fn imports<'a>(importer: &'a str, text: &'a str) -> impl Iterator<Item = Import<'a>> {
    let lines = text.lines().zip(std::iter::once("").chain(text.lines()));
    lines.filter(|(_, before)| !before.starts_with("#[cfg(")).filter_map(|(line, _)| import(importer, line))
}

fn import<'a>(importer: &'a str, line: &'a str) -> Option<Import<'a>> {
    let (folder, file) = path::split(importer);
    let (stem, extension) = path::split_extension(file);
    let line = if matches!(extension, "vue" | "svelte") { line.trim_start() } else { line };
    if extension == "rs"
        && let Some((visibility, name)) = line.strip_suffix(';')?.split_once("mod ")
        && (visibility.is_empty() || visibility.starts_with("pub"))
    {
        let home =
            if matches!(stem, "mod" | "lib" | "main") { folder } else { importer.trim_end_matches(".rs") };
        return Some(Import::Path(path::join(home, name)));
    }
    let is_import = KEYWORDS.iter().any(|keyword| line.starts_with(keyword))
        || line.starts_with("export ") && line.contains(" from ")
        || !line.starts_with([' ', '\t', '/']) && line.contains("= require(")
        || extension == "go" && line.starts_with('\t') && line.ends_with('"') && !line.contains(['=', ':']);
    if !is_import {
        return None;
    }
    let quoted = line.split(['"', '\'']).nth(1);
    if let Some(way) = quoted.filter(|way| way.starts_with('.') || line.starts_with("require_relative")) {
        return path::resolve(folder, way).map(Import::Path);
    }
    let module = quoted.or_else(|| line.trim_start_matches("pub ").split_once(' ').map(|(_, rest)| rest))?;
    let names = module.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '-'));
    let mut names: Vec<_> = names.filter(|name| !matches!(*name, "" | "import")).collect();
    // What stands for the project's own root: `crate`, `@/`, `$lib`, a Dart package, or a Go module's address.
    let root = match extension {
        "py" => Some(0),
        "rs" => matches!(names.first(), Some(&"crate")).then_some(1),
        "dart" => module.starts_with("package:").then_some(2),
        "go" => (module.starts_with("github.com/") && names.len() == 5).then_some(4),
        "php" => module.starts_with("App\\").then_some(1),
        _ if module.starts_with("$lib/") => Some(1),
        _ => (module.starts_with(['~', '#']) || module.starts_with("@/")).then_some(0),
    };
    names.drain(..root.unwrap_or(0).min(names.len()));
    Some(Import::Module { names, is_own: root.is_some(), importer })
}
