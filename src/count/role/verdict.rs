//! The rules that give a file its role, strongest first.

use super::classifier::Context;
use super::conventions::files::Name;
use super::conventions::folders::Zone;
use super::conventions::{has, libraries};
use super::folder::{Folder, Inherited};
use super::project::without_version;
use super::{Role, Verdict};
use crate::count::Kind;
use crate::count::content::Content;
use crate::source::path;

/// The rule for a file that no other rule claims.
pub const DEFAULT: &str = "source code";

/// A library's file has at least this much code; a smaller file of its name only sets it up.
const LIBRARY_LINES: u64 = 150;

/// A file, and all that is known of it.
struct File<'a> {
    path: &'a str,
    name: &'a str,
    folder: &'a Folder,
    content: &'a Content,
}

const RULES: [fn(&File) -> Option<Verdict>; 12] = [
    |file| file.folder.inherited.verdict.filter(|verdict| verdict.role == Role::Vendored),
    |file| named(file).filter(|verdict| matches!(verdict.role, Role::Generated | Role::Vendored)),
    |file| file.content.signs.generated.map(|rule| Role::Generated.by(rule)),
    library,
    ui_kit,
    cargo_target,
    |file| file.folder.inherited.verdict,
    |file| {
        file.folder.compiled.contains(file.name).then_some(Role::Generated.by("built from a file beside it"))
    },
    not_code,
    named,
    translation,
    |file| file.content.signs.data.map(|rule| Role::Data.by(rule)),
];

/// The role of the file at `path`, settings aside.
pub fn of(path: &str, context: &Context, content: &Content) -> Verdict {
    let file = File { path, name: path::split(path).1, folder: &context.folder, content };
    let by_rule =
        || RULES.iter().filter_map(|rule| rule(&file)).find(|verdict| !context.attributes.deny(verdict.role));
    context.attributes.verdict().or_else(by_rule).unwrap_or_else(|| {
        let with_code = || content.scan.parts.iter().filter(|part| part.lines.code > 0);
        let only_tests = with_code().next().is_some() && with_code().all(|part| part.test);
        if only_tests { Role::Test.by("only inline tests") } else { Role::Production.by(DEFAULT) }
    })
}

fn named(file: &File) -> Option<Verdict> {
    let (zone, signs) = (file.folder.inherited.zone, &file.content.signs);
    let test = Role::Test.by("test file name");
    match signs.name? {
        // `app.config.ts` and `example.rs` among a product's modules are modules too.
        Name::Surely(verdict)
            if zone > Zone::Layout && matches!(verdict.role, Role::Data | Role::Example) =>
        {
            file.name.contains(".stor").then_some(verdict)
        }
        Name::Surely(verdict) => Some(verdict),
        // Maven, Gradle and Cargo keep tests apart, so a name decides nothing among their sources.
        _ if file.path.contains("src/main/") || zone > Zone::Layout && file.name.ends_with(".rs") => None,
        Name::LikelyTest => (signs.declares_tests || signs.checks || zone == Zone::Layout).then_some(test),
        Name::PerhapsTest => (signs.declares_tests || signs.checks && zone == Zone::Layout).then_some(test),
    }
}

fn cargo_target(file: &File) -> Option<Verdict> {
    let inherited = &file.folder.inherited;
    let verdict = file.name.ends_with(".rs").then(|| inherited.targets.verdict(file.path))??;
    // A whole package under `examples/` has a binary too.
    Some(verdict).filter(|verdict| {
        verdict.role != Role::Production || inherited.verdict.is_some() && inherited.in_product
    })
}

fn not_code(file: &File) -> Option<Verdict> {
    let is_yaml = file.name.ends_with(".yml") || file.name.ends_with(".yaml");
    match file.content.language.kind() {
        Kind::Prose => Some(Role::Docs.by("prose")),
        Kind::Data if is_yaml && file.folder.inherited.in_playbook => {
            Some(Role::Production.by("infrastructure code"))
        }
        Kind::Data if file.path.contains("/res/layout") => Some(Role::Production.by("Android layout")),
        Kind::Data => Some(Role::Data.by("data language")),
        Kind::Programming | Kind::Markup => None,
    }
}

/// A library copied in as single files.
fn library(file: &File) -> Option<Verdict> {
    let is_big = file.content.scan.parts.iter().map(|part| part.lines.code).sum::<u64>() >= LIBRARY_LINES;
    let is_copied = match path::split_extension(file.name).1 {
        "js" | "mjs" | "css" | "scss" | "less" => is_web_library(file, is_big),
        "c" | "h" | "cpp" | "hpp" if is_big => {
            let lower = file.name.to_ascii_lowercase();
            libraries::BY_NATIVE_NAME.get(&lower, false).is_some()
                && !file.folder.inherited.project.is_named(lower.split(['.', '_']).next().unwrap_or(&lower))
        }
        _ => false,
    };
    is_copied.then_some(Role::Vendored.by("copied library"))
}

fn is_web_library(file: &File, is_big: bool) -> bool {
    let Inherited { in_assets, ref project, .. } = file.folder.inherited;
    let banner = file.content.signs.banner.as_deref();
    let could_be = banner.is_some() || in_assets && is_big;
    if !could_be {
        return false;
    }
    let lower = file.name.to_ascii_lowercase();
    let stem = without_version(&lower).split('.').next().unwrap_or(&lower);
    let family = stem.split(['-', '_']).next().unwrap_or(stem);
    let is_known = has(libraries::WEB, stem) || has(libraries::FAMILIES, family);
    let is_copied = banner.map_or(is_known && !has(libraries::COMMON_WORDS, stem), |banner| {
        let is_release = banner.has_version && (in_assets || is_big);
        let names_a_holder = in_assets && is_big && project.has_holder();
        is_known && in_assets
            || in_assets && file.folder.released.contains(file.name)
            || (is_known || is_release || names_a_holder) && !project.is_credited_in(&banner.text)
    });
    is_copied && !project.is_named(family) && !project.is_named(stem)
}

fn ui_kit(file: &File) -> Option<Verdict> {
    let inner = file.folder.inherited.has_ui_kit.then(|| file.path.rsplit_once("/ui/"))??.1;
    let component = inner.split(['/', '.']).next()?;
    has(libraries::UI_KIT, component).then_some(Role::Vendored.by("scaffolded UI kit"))
}

/// A file or folder named for a locale, such as `de` or `pt-BR`, in a folder of translations.
fn translation(file: &File) -> Option<Verdict> {
    let is_locale = |name: &str| {
        let stem = name.split('.').next().unwrap_or(name).to_lowercase();
        let (language, region) = stem.split_once(['-', '_']).unwrap_or((&stem, ""));
        has(libraries::LOCALES, language) && (region.len() <= 2 || has("hans hant latn cyrl", region))
    };
    (file.folder.inherited.in_translations && file.path.rsplit('/').take(3).any(is_locale))
        .then_some(Role::Data.by("translation"))
}
