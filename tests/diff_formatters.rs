//! Real formatters on real code cost next to nothing. `.ci/checks/action.sh` installs them and runs these.

use crate::common::{Run, Scratch};
use std::path::Path;

/// Commits a copy of `folder`, runs `formatter` on its files with this extension, and sizes the change.
fn reformat(folder: &Path, extension: &str, formatter: &[&str]) {
    let repo = Scratch::repository();
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
        if entry.path().extension().is_some_and(|found| found == extension) {
            let path = format!("src/{}", entry.path().strip_prefix(folder).unwrap().display());
            repo.write(&path, std::fs::read(entry.path()).unwrap());
            paths.push(path);
        }
    }
    repo.commit();
    Run::of(repo.command(formatter[0]).args(&formatter[1..]).args(&paths)).ok();
    assert!(repo.git(&["diff"]).lines().filter(|line| line.starts_with('+')).count() > 500);
    let report = repo.json(&["diff"]);
    assert!(report["effort"]["hours"]["estimate"].as_f64().unwrap() < 0.1, "{:#}", report["regions"]);
}

fn printed_by(program: &str, args: &[&str]) -> String {
    Run::of(std::process::Command::new(program).args(args)).ok().trim().to_owned()
}

#[test]
#[ignore = "needs rustfmt"]
fn rustfmt_on_this_project() {
    let narrow = ["rustfmt", "--edition", "2024", "--style-edition", "2021", "--config", "max_width=70"];
    reformat(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "rs", &narrow);
}

#[test]
#[ignore = "needs prettier"]
fn prettier_on_npm() {
    let npm = Path::new(&printed_by("npm", &["root", "--global"])).join("npm/lib");
    reformat(&npm, "js", &["prettier", "--write"]);
}

#[test]
#[ignore = "needs prettier"]
fn prettier_on_this_projects_manual() {
    let narrow = ["prettier", "--write", "--prose-wrap=always", "--print-width=60"];
    reformat(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"), "md", &narrow);
}

#[test]
#[ignore = "needs black"]
fn black_on_pythons_email_package() {
    reformat(
        printed_by("python3", &["-c", "import email; print(email.__path__[0])"]).as_ref(),
        "py",
        &["black", "--quiet"],
    );
}
