//! The rules that give a file its role, strongest first.

use super::classifier::Context;
use super::conventions::files::Name;
use super::conventions::folders::Zone;
use super::conventions::{has, libraries};
use super::folder::Folder;
use super::{Role, Verdict, library};
use crate::count::Kind;
use crate::count::content::Content;
use crate::source::path;

/// The rule for a file that no other rule claims.
pub const DEFAULT: &str = "source code";

/// A file, and all that is known of it.
pub struct File<'a> {
    pub path: &'a str,
    pub name: &'a str,
    pub folder: &'a Folder,
    pub content: &'a Content,
}

const RULES: [fn(&File) -> Option<Verdict>; 12] = [
    |file| file.folder.inherited.verdict.filter(|verdict| verdict.role == Role::Vendored),
    |file| named(file).filter(|verdict| matches!(verdict.role, Role::Generated | Role::Vendored)),
    |file| file.content.signs.generated.map(|rule| Role::Generated.by(rule)),
    library::file,
    library::ui_kit,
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
        Kind::Data => Some(Role::Data.by("data language")),
        Kind::Programming | Kind::Markup => None,
    }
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
