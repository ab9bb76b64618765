//! Files in the name of someone who is not among a project's makers.

use super::banner::{Banner, Terms, holders};
use super::directory::Directory;
use super::folder::Folder;
use super::library::LIBRARY_LINES;
use super::project::{Project, licence, without_version};
use super::{Rule, Signs};
use crate::source::path;

/// The files of a folder that are read to see whose it is, and the folders under it that are searched for a header.
const FILES_READ: usize = 12;
const FOLDERS_SEARCHED: usize = 20;

/// How Rust, JavaScript and Python reach for code around them.
const IMPORTS: [&str; 7] = ["use crate::", "use super::", "'../", "\"../", "'@/", "\"@/", "from .."];

/// A file whose banner shows that it is someone else's.
///
/// Contributors put their names on files too, so it takes a second sign.
pub fn file(name: &str, folder: &Folder, signs: &Signs) -> Option<Rule> {
    let (head, Folder { scope, directory, .. }) = (signs.head.as_ref()?, folder);
    let project = &scope.project;
    if project.has_many_holders() || head.first_claim().is_some_and(|claim| project.is_by(&claim)) {
        return None;
    }
    let (banner, stem) = (head.banner(), path::split_extension(name).0);
    // A program's own main file may state its version, and be the only one to name its author.
    let could_be_library =
        signs.code >= LIBRARY_LINES && (project.has_holder() || !project.is_top(&directory.path));
    let is_plainly_apart = || {
        scope.on_shelf
            || Terms::stated_in(&banner.text).depart_from(scope.terms.and(project.terms()))
                && !banner.admits_adapting()
            || could_be_library && (banner.has_version() || stem[without_version(stem).len()..].contains('.'))
    };
    let is_among_strangers =
        || !project.is_top(&directory.path) && *folder.is_strangers.get_or_init(|| fill(directory, project));
    let is_alone = || {
        let is_own_header = |header: &str| path::split_extension(header).0 == stem;
        directory.text(name).is_some_and(|text| stands_alone(&text, directory, project, is_own_header))
    };
    let is_apart = || {
        let is_published = signs.code >= LIBRARY_LINES
            && banner.has_home_page(&stem.to_lowercase())
            && !banner.admits_adapting();
        let is_plain = is_plainly_apart();
        // A byline says less than a copyright.
        is_plain && !holders(&banner.text).is_empty()
            || is_among_strangers()
            || (is_plain || is_published && project.has_name()) && is_alone()
    };
    let is_copied = project.is_described()
        && !project.is_credited_in(&banner.text)
        && !project.is_named(&stem.to_lowercase())
        && (banner.admits_copying() || is_strange(&banner, project) && is_apart());
    is_copied.then_some(Rule::OthersBanner)
}

/// Whether a third of the files in `directory` are strangers' that stand alone, and fewer belong with the project.
pub fn fill(directory: &Directory, project: &Project) -> bool {
    let under: Vec<_> = directory.clone().product_folders("").take(FOLDERS_SEARCHED).collect();
    let is_inside = |header: &str| header == "config.h" || under.iter().any(|folder| folder.has_file(header));
    let (mut theirs, mut ours, mut all) = (0, 0, 0);
    for (language, text) in directory.spread_sources(FILES_READ) {
        let banner = Banner::of(language, &text);
        let makers = banner.makers().join(" ");
        let is_ours = banner.admits_adapting()
            || project.is_by(&makers)
            || !stands_alone(&text, directory, project, is_inside);
        ours += usize::from(is_ours);
        theirs += usize::from(!is_ours && !makers.is_empty());
        all += 1;
    }
    // A contributor's few files may have no use for the rest either.
    let least = if licence(directory).is_some() { 2 } else { 4 };
    project.has_name() && theirs >= least && theirs > ours && 3 * theirs >= all
}

fn is_strange(banner: &Banner, project: &Project) -> bool {
    let theirs = banner.makers().join(" ");
    !theirs.is_empty() && !project.is_by(&theirs)
}

/// Whether `text`, of a file in `directory`, neither names the project nor imports from it.
///
/// It may include the headers that are `its_own`.
fn stands_alone(
    text: &str,
    directory: &Directory,
    project: &Project,
    its_own: impl Fn(&str) -> bool,
) -> bool {
    let top = project.inner(&directory.path).split('/').next().unwrap_or_default();
    let mut imports = vec![format!("from {top}."), format!("from {top} import"), format!("/{top}/")];
    imports.retain(|_| !top.is_empty());
    // Java and its kin, C# and PHP import from the packages whose names begin as their own does.
    for (declaration, parts, import) in
        [("\npackage ", 2, "import"), ("\nnamespace ", 1, "using"), ("\nnamespace ", 1, "use")]
    {
        let Some((_, name)) = text.split_once(declaration) else { continue };
        let start: Vec<_> = name.split(['.', '\\', ';', ' ', '\r', '\n']).take(parts).collect();
        imports.push(format!("\n{import} {}", start.join(".")));
    }
    let mut headers = text.split("#include \"").skip(1).filter_map(|rest| rest.split('"').next());
    headers.all(|header| its_own(path::split(header).1))
        && !imports.iter().map(String::as_str).chain(IMPORTS).any(|words| text.contains(words))
        && !project.is_mentioned_in(&text.to_lowercase())
}
