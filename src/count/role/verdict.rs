//! The rules that give a file its role, strongest first.

use super::classifier::Context;
use super::conventions::files::Name;
use super::conventions::folders::Zone;
use super::conventions::{has, libraries};
use super::folder::Folder;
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
    |file| {
        file.folder.compiled.contains(file.name).then_some(Role::Generated.by("built from a file beside it"))
    },
    library,
    ui_kit,
    cargo_target,
    |file| file.folder.inherited.verdict,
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
    let zone = file.folder.inherited.zone;
    match file.content.signs.name? {
        // `app.config.ts` and `example.rs` among a product's modules are modules too.
        Name::Surely(verdict)
            if zone > Zone::Layout && matches!(verdict.role, Role::Data | Role::Example) =>
        {
            file.name.contains(".stor").then_some(verdict)
        }
        Name::Surely(verdict) => Some(verdict),
        // Maven, Gradle and Cargo keep tests apart, so a name decides nothing among their sources.
        Name::PerhapsTest
            if file.path.contains("src/main/") || zone > Zone::Layout && file.name.ends_with(".rs") =>
        {
            None
        }
        Name::PerhapsTest => {
            let signs = &file.content.signs;
            (signs.declares_tests || zone == Zone::Layout && signs.checks)
                .then_some(Role::Test.by("test file name"))
        }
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
    let (inherited, signs) = (&file.folder.inherited, &file.content.signs);
    let lines = || file.content.scan.parts.iter().map(|part| part.lines.code).sum::<u64>();
    let is_copied = match path::split_extension(file.name).1 {
        "js" | "mjs" | "css" | "scss" | "less" => {
            let lower = file.name.to_lowercase();
            let plain = without_version(&lower);
            let first = plain.split('.').next().unwrap_or(plain);
            let family = first.split(['-', '_']).next().unwrap_or(first);
            let is_known = (has(libraries::WEB, first) || has(libraries::FAMILIES, family))
                && (signs.banner.is_some()
                    || inherited.in_assets
                        && lines() >= LIBRARY_LINES
                        && !has(libraries::COMMON_WORDS, first));
            let is_foreign = signs.banner.as_ref().is_some_and(|banner| {
                (inherited.in_assets || banner.has_version && lines() >= LIBRARY_LINES)
                    && (banner.has_version || inherited.project.has_holder() && lines() >= LIBRARY_LINES)
                    && !inherited.project.is_credited_in(&banner.text)
            });
            let is_release =
                inherited.in_assets && file.folder.released.contains(file.name) && signs.banner.is_some();
            (is_known || is_foreign || is_release)
                && !inherited.project.is_named(family)
                && !inherited.project.is_named(first)
        }
        "c" | "h" | "cpp" | "hpp" => {
            let lower = file.path.to_lowercase();
            let family = path::split(&lower).1.split(['.', '_']).next().unwrap_or_default();
            libraries::BY_NATIVE_NAME.get(&lower, false).is_some()
                && lines() >= LIBRARY_LINES
                && !inherited.project.is_named(family)
        }
        _ => false,
    };
    is_copied.then_some(Role::Vendored.by("copied library"))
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
        has(libraries::LOCALES, language) && region.len() <= 4
    };
    (file.folder.inherited.in_translations && file.path.rsplit('/').take(3).any(is_locale))
        .then_some(Role::Data.by("translation"))
}
