//! Paths and sizes, against `git log --numstat`.

use super::Log;
use super::changes::Size;
use crate::progress::Silent;
use crate::source::Source;
use std::collections::BTreeSet;
use std::path::Path;

fn git(folder: &Path, line: &str) -> String {
    let output = std::process::Command::new("git")
        .current_dir(folder)
        .envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")])
        .args(["-c", "user.name=Ada", "-c", "user.email=ada@example.com", "-c", "core.quotePath=false"])
        .args(line.split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each change as its commit, then lines added, lines removed and path, with `?` where there is no size.
fn ours(folder: &Path) -> BTreeSet<String> {
    let source = Source::open(folder, None).unwrap();
    let (git, tip) = crate::history::tip(&source).unwrap();
    let log = Log::read(git, &[tip]).unwrap();
    let changes = log.changes(&Silent);
    let sizes = log.sizes(changes, |_, _| true, &Silent);
    let mut rows = BTreeSet::new();
    for commit in log.ancestry(tip) {
        for file in log.files(changes, commit) {
            let size = match sizes.get(&file.blobs) {
                Some(Size::Lines { added, removed }) => format!("{added}\t{removed}"),
                Some(Size::Binary) => "-\t-".into(),
                None => "?".into(),
            };
            rows.insert(format!("{} {size}\t{}", commit.id.0, changes.paths[file.path]));
        }
    }
    rows
}

fn gits(folder: &Path) -> BTreeSet<String> {
    let log = git(folder, "log --numstat --minimal --no-renames --full-history --relative --format=@%H -- .");
    let commits = log.split('@').filter_map(|commit| commit.split_once('\n'));
    commits.flat_map(|(id, files)| files.trim().lines().map(move |file| format!("{id} {file}"))).collect()
}

/// Commits that add, edit, move and delete text and binary files, and turn files into folders and back.
fn churn(root: &Path, random: &mut fastrand::Rng, commits: usize) {
    const PATHS: [&str; 8] = ["a", "a.c", "a/b", "lib/a-b", "lib/a/é.c", "lib/a", "lib/z.c", "z/y/x"];
    const LINES: [&str; 7] = ["one\n", "two\n", "two\r\n", "\n", "three\n", "one two\n", "no end"];
    for _ in 0..commits {
        for _ in 0..3 {
            let [path, other] = [(); 2].map(|()| root.join(PATHS[random.usize(..PATHS.len())]));
            let old = std::fs::read_to_string(&path).unwrap_or_default();
            let mut lines: Vec<_> = old.split_inclusive('\n').collect();
            let _ = std::fs::remove_dir_all(&path);
            path.ancestors()
                .take(3)
                .filter(|it| it.starts_with(root))
                .for_each(|it| drop(std::fs::remove_file(it)));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            let (start, new) = (random.usize(..=lines.len()), random.usize(..6));
            let end = lines.len().min(start + random.usize(..3));
            lines.splice(start..end, (0..new).map(|_| LINES[random.usize(..LINES.len())]));
            match random.usize(..12) {
                0 => continue,
                1 => std::fs::write(&path, "\0").unwrap(),
                2 => drop(std::fs::write(&path, &old).and_then(|()| std::fs::rename(&path, other))),
                _ => std::fs::write(&path, lines.concat()).unwrap(),
            }
        }
        git(root, "add -A");
        git(root, "commit -q --allow-empty -m Work");
    }
}

#[test]
fn paths_and_sizes_are_those_of_git_as_a_history_grows() {
    let home = tempfile::tempdir().unwrap();
    let (root, mut random) = (home.path().join("project"), fastrand::Rng::with_seed(1));
    git(home.path(), "init -q -b main project");
    churn(&root, &mut random, 25);
    assert_eq!(ours(&root), gits(&root));

    git(&root, "checkout -q -b side HEAD~5");
    churn(&root, &mut random, 5);
    git(&root, "merge -q -s ours -m Merge main");
    git(&root, "gc -q");
    churn(&root, &mut random, 15);
    let expected = gits(&root);
    assert!(expected.len() > 100 && expected.iter().any(|row| row.contains("-\t-")));
    assert_eq!(ours(&root), expected);
    assert_eq!(ours(&root.join("lib")), gits(&root.join("lib")));

    // A clone with no blobs has every path, and no size.
    git(&root, "config uploadpack.allowFilter true");
    git(&root, &format!("clone -q --bare --filter=blob:none file://{} ../part", root.display()));
    let paths = |rows: &BTreeSet<String>| -> BTreeSet<_> {
        rows.iter().map(|row| (row[..40].to_owned(), row.rsplit('\t').next().unwrap().to_owned())).collect()
    };
    let part = ours(&home.path().join("part"));
    assert_eq!(paths(&part), paths(&expected));
    assert!(part.iter().all(|row| row.contains('?') || row.contains(" 0\t0\t")));
}
