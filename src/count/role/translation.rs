//! Translations, by their paths alone.

use super::conventions::{folders, has, libraries};
use crate::source::path;

/// The extensions of files that hold nothing but messages.
const CATALOGUES: &str = "po mo pot xlf xliff arb ftl xtb qm xcstrings";
/// The extensions of data and prose, in which a language's code is no name of a module.
const TEXTS: &str =
    "json json5 yml yaml toml ini xml resx resw properties strings stringsdict csv txt lang md mdx rst adoc";
/// Folders in which any short name is a language's code.
const ONLY_TRANSLATIONS: &str = "locale locales _locales i18n l10n translations";
/// Folders whose translations are developers' samples.
const FIXTURES: &str = "test tests __tests__ testdata testfixtures fixtures";
/// Folders of prose, which may have a folder for each language.
const PROSE_FOLDERS: &str = "doc docs documentation content manual man help metadata";

/// The locale that a file or folder near the end of `path` is named for.
pub(super) fn named_locale(path: &str) -> Option<&str> {
    stems(path).find(|stem| is_locale(stem))
}

/// The locale of a file that is named as Android, Apple and Java name their translations.
pub(super) fn platform_locale(path: &str) -> Option<&str> {
    let (folder, name) = path::split(path);
    let folder = path::split(folder).1;
    let bundle = name.strip_suffix(".properties").and_then(|stem| Some(stem.split_once('_')?.1));
    let android = folder.strip_prefix("values-").and_then(|qualifiers| qualifiers.split('-').next());
    bundle.or(android).or(folder.strip_suffix(".lproj")).filter(|name| is_locale(name))
}

/// Whether an edit of the file at `path` is a translator's work. English is taken for the developers' own text.
pub fn is_translated(path: &str) -> bool {
    let path = &path.to_lowercase();
    let (folder, name) = path::split(path);
    let (stem, extension) = path::split_extension(name);
    let is_under = |folders: &str| folder.split('/').any(|name| has(folders, name));
    if is_under(FIXTURES) {
        return false;
    }
    let is_text = has(TEXTS, extension);
    // `app_de`, `messages.pt-br` or `readme.zh_cn`.
    let ending =
        || stem.match_indices(['.', '_', '-']).map(|(at, _)| &stem[at + 1..]).find(|end| is_locale(end));
    let locale = if is_under(folders::TRANSLATIONS) {
        let unlisted =
            || stems(path).find(|stem| has_form_of_locale(stem) && is_text && is_under(ONLY_TRANSLATIONS));
        named_locale(path)
            .or_else(|| ending().filter(|_| is_text || extension == "ts" || has(CATALOGUES, extension)))
            .or_else(unlisted)
    } else {
        let is_prose = has("md mdx rst adoc txt", extension);
        let of_prose =
            || folder.split('/').find(|name| is_prose && is_under(PROSE_FOLDERS) && is_locale(name));
        let is_named = has("resx properties", extension)
            || is_text && (stem.starts_with("readme") || is_prose && stem.contains('.'));
        ending().filter(|_| is_named).or_else(of_prose)
    };
    match locale.or_else(|| platform_locale(path).filter(|_| is_text)) {
        Some(locale) => !has("en en-us en_us english", locale),
        None => has(CATALOGUES, extension) && (extension != "ftl" || is_under(folders::TRANSLATIONS)),
    }
}

fn stems(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('/').take(3).filter_map(|name| name.split('.').next())
}

/// `de`, `pt-BR` or `zh_Hans`.
fn is_locale(name: &str) -> bool {
    let name = name.to_lowercase();
    let (language, region) = name.split_once(['-', '_']).unwrap_or((&name, ""));
    has(libraries::LOCALES, language) && (region.len() <= 2 || has("hans hant latn cyrl 419", region))
}

/// `tok`, `sr@latin` or `zh_hant_tw`.
fn has_form_of_locale(name: &str) -> bool {
    let language = name.split(['-', '_', '@']).next().unwrap_or_default();
    matches!(language.len(), 2 | 3) && !has("src app lib res api web ui js", language)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_translators_files_are_told_from_a_developers() {
        let translated = "public/locales/pt_PT/translation.json po/de.po app/locale/fr/LC_MESSAGES/django.mo \
            config/locales/devise.de.yml res/values-zh-rCN/strings.xml App/de.lproj/Main.strings i18n/tok.json \
            src/messages_de.properties Views/Home.fr-FR.resx translations/app_es.ts src/i18n/ja.ts README.zh-CN.md \
            lib/l10n/app_sv.arb docs/de/install.md lang/fr/auth.php fastlane/metadata/android/de-DE/title.txt";
        let developed = "public/locales/en/translation.json res/values/strings.xml res/values-night/colors.xml \
            src/i18n/index.ts src/i18n/loader.py src/languages/go.toml src/de/mod.rs src/ser_de.rs README.md \
            templates/page.ftl src/it/ShopIT.java docs/en/install.md docs/how-to-use-it.md config/app.properties \
            src/messages/user_id.rs lib/l10n/app_en.arb src/i18n/config.json src/test/messages_de.properties";
        for (paths, expected) in [(translated, true), (developed, false)] {
            paths
                .split_whitespace()
                .for_each(|path| assert_eq!(super::is_translated(path), expected, "{path}"));
        }
    }
}
