//! The rules that give a file its role, strongest first.

use super::classifier::Context;
use super::conventions::files::Name;
use super::conventions::folders::{TASKS, Zone};
use super::conventions::{has, libraries};
use super::folder::Folder;
use super::manifest::Manifest;
use super::{Role, Rule, Verdict, library};
use crate::count::Kind;
use crate::count::content::Content;
use crate::source::path;

/// A longer custom resource definition is the schema that a tool derives from an operator's types.
const DEFINITION_LINES: u64 = 200;
/// A longer file of Kubernetes resources is a release that was downloaded, or a chart that was rendered.
const RESOURCES_LINES: u64 = 1000;

/// A file, and all that is known of it.
pub struct File<'a> {
    pub path: &'a str,
    pub name: &'a str,
    pub folder: &'a Folder,
    pub content: &'a Content,
}

const RULES: [fn(&File) -> Option<Verdict>; 13] = [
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
    infrastructure,
    translation,
    not_code,
    named,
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
        if only_tests { Role::Test.by("only inline tests") } else { Role::Production.under(Rule::Default) }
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

fn infrastructure(file: &File) -> Option<Verdict> {
    let signs = &file.content.signs;
    let in_chart = file.folder.inherited.in_chart && file.content.language.name() == "YAML";
    let is_code = match signs.manifest {
        Some(Manifest::Definition) if signs.code > DEFINITION_LINES => {
            return Some(Role::Generated.by("resource schema"));
        }
        _ if in_chart => true,
        Some(Manifest::Resources | Manifest::Definition) => signs.code <= RESOURCES_LINES,
        Some(Manifest::Program) => true,
        Some(Manifest::Tasks) => file.path.split('/').any(|folder| has(TASKS, folder)),
        None => false,
    };
    is_code.then(|| named(file).unwrap_or(Role::Production.by("infrastructure code")))
}

fn not_code(file: &File) -> Option<Verdict> {
    match file.content.language.kind() {
        Kind::Prose => Some(Role::Docs.by("prose")),
        Kind::Data => named(file)
            .filter(|verdict| verdict.role == Role::Production)
            .or(Some(Role::Data.under(Rule::DataLanguage))),
        Kind::Programming | Kind::Markup => None,
    }
}

/// A file or folder named for a locale in a folder of translations, or as Android, Apple and Java name theirs.
fn translation(file: &File) -> Option<Verdict> {
    let kind = file.content.language.kind();
    let in_folder = || {
        let mut stems = file.path.rsplit('/').take(3).filter_map(|name| name.split('.').next());
        kind != Kind::Prose && file.folder.inherited.in_translations && stems.any(is_locale)
    };
    let by_platform = || {
        let folder = path::split(path::split(file.path).0).1;
        let bundle = file.name.strip_suffix(".properties").and_then(|stem| Some(stem.split_once('_')?.1));
        let android = folder.strip_prefix("values-").and_then(|qualifiers| qualifiers.split('-').next());
        bundle.or(android).or(folder.strip_suffix(".lproj")).is_some_and(is_locale)
            || file.name.ends_with(".po")
    };
    (in_folder() || kind == Kind::Data && by_platform()).then_some(Role::Data.by("translation"))
}

/// `de`, `pt-BR` or `zh_Hans`.
fn is_locale(name: &str) -> bool {
    let name = name.to_lowercase();
    let (language, region) = name.split_once(['-', '_']).unwrap_or((&name, ""));
    has(libraries::LOCALES, language) && (region.len() <= 2 || has("hans hant latn cyrl 419", region))
}
