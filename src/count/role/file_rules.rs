//! The rules that give a file its role, strongest first.

use super::attributes::Attributes;
use super::conventions::{Zone, files::Name};
use super::folder::Folder;
use super::{Role, Rule, library, stranger, translation};
use crate::count::{Kind, content::Content};
use crate::source::path;

/// A file, and all that is known of it.
struct File<'a> {
    path: &'a str,
    name: &'a str,
    folder: &'a Folder<'a>,
    content: &'a Content,
}

const RULES: [fn(&File) -> Option<Rule>; 17] = [
    |file| file.folder.scope.rule.filter(|rule| rule.role() == Role::Vendored),
    |file| named(file).filter(|rule| rule.is_foreign()),
    |file| file.content.signs.generated,
    |file| library::file(file.name, file.folder, &file.content.signs),
    |file| library::ui_kit(file.path, &file.folder.scope),
    cargo_target,
    fixture,
    |file| file.folder.scope.rule,
    |file| file.folder.compiled.contains(file.name).then_some(Rule::BuiltFromSibling),
    infrastructure,
    translation,
    not_code,
    named,
    |file| stranger::file(file.name, file.folder, &file.content.signs),
    |file| {
        (file.content.signs.imports_tester && !file.folder.scope.project.is_test_tool())
            .then_some(Rule::TestFramework)
    },
    |file| file.content.signs.data,
    inline_tests,
];

/// The rule for the file at `path`, settings aside.
pub fn judge(path: &str, folder: &Folder, attributes: &Attributes, content: &Content) -> Rule {
    let file = File { path, name: path::split(path).1, folder, content };
    let mut found = RULES.iter().filter_map(|rule| rule(&file));
    attributes.rule().or_else(|| found.find(|rule| !attributes.deny(rule.role()))).unwrap_or(Rule::SourceCode)
}

fn named(file: &File) -> Option<Rule> {
    let (zone, signs) = (file.folder.scope.zone, &file.content.signs);
    match signs.name? {
        // `app.config.ts` and `example.rs` among a product's modules are modules too.
        Name::Surely(rule) if zone > Zone::Layout && matches!(rule.role(), Role::Data | Role::Example) => {
            file.name.contains(".stor").then_some(rule)
        }
        Name::Surely(rule) => Some(rule),
        // Maven, Gradle and Cargo keep tests apart, so a name decides nothing among their sources.
        _ if file.path.contains("src/main/") || zone > Zone::Layout && file.name.ends_with(".rs") => None,
        Name::LikelyTest => {
            (signs.declares_tests || signs.checks || zone == Zone::Layout).then_some(Rule::TestName)
        }
        Name::PerhapsTest => {
            (signs.declares_tests || signs.checks && zone == Zone::Layout).then_some(Rule::TestName)
        }
    }
}

fn cargo_target(file: &File) -> Option<Rule> {
    let scope = &file.folder.scope;
    // A whole package under `examples/` has a binary too.
    (file.name.ends_with(".rs").then(|| scope.targets.rule(file.path))?)
        .filter(|rule| rule.role() != Role::Production || scope.rule.is_some() && scope.in_product)
}

fn infrastructure(file: &File) -> Option<Rule> {
    let in_chart = file.folder.scope.in_chart && file.content.language.name() == "YAML";
    let rule = file.content.signs.infrastructure.or(in_chart.then_some(Rule::Infrastructure))?;
    named(file).filter(|_| rule == Rule::Infrastructure).or(Some(rule))
}

fn not_code(file: &File) -> Option<Rule> {
    match file.content.language.kind() {
        Kind::Prose => Some(Rule::Prose),
        Kind::Data => named(file).filter(|rule| rule.role() == Role::Production).or(Some(Rule::DataLanguage)),
        Kind::Programming | Kind::Markup => None,
    }
}

/// Data among the tests is what they read, and adds nothing to their code.
fn fixture(file: &File) -> Option<Rule> {
    let is_data = file.content.language.kind() == Kind::Data && file.content.signs.infrastructure.is_none();
    (is_data && file.folder.scope.rule?.role() == Role::Test).then_some(Rule::Fixture)
}

fn inline_tests(file: &File) -> Option<Rule> {
    let mut with_code = file.content.scan.parts.iter().filter(|part| part.lines.code > 0);
    (with_code.next()?.test && with_code.all(|part| part.test)).then_some(Rule::InlineTests)
}

/// A file or folder named for a locale in a folder of translations, or as Android, Apple and Java name theirs.
fn translation(file: &File) -> Option<Rule> {
    let kind = file.content.language.kind();
    let in_folder = file.folder.scope.in_translations && translation::named_locale(file.path).is_some();
    let by_platform = || translation::platform_locale(file.path).is_some() || file.name.ends_with(".po");
    (kind != Kind::Prose && in_folder || kind == Kind::Data && by_platform()).then_some(Rule::Translation)
}
