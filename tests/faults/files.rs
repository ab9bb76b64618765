//! Files that are not what they seem.

use super::{LIST, READERS, paths, project};
use crate::common::{Run, Scratch};
use see_estimate::{count::Counter, progress::Progress, source::Source};
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

#[test]
fn files_that_vanish_or_change_after_the_listing_count_as_they_then_are() {
    struct Meddler(Scratch);
    impl Progress for Meddler {
        fn start(&self, _: &str, _: u64) {
            let at = |path| self.0.root().join(path);
            fs::remove_dir_all(at("folder")).unwrap();
            ["gone.py", "swapped.py"].iter().for_each(|path| fs::remove_file(at(path)).unwrap());
            self.0.write("folder", "").write("swapped.py/inner", "");
            self.0.write("grown.py", "a = 1\nb = 2\nc = 3\n").write("shrunk.py", "a = 1\n");
        }
    }
    let meddler = Meddler(Scratch::new());
    for path in ["folder/a.py", "gone.py", "grown.py", "shrunk.py", "swapped.py"] {
        meddler.0.write(path, "x = 1\ny = 2\n");
    }
    let source = Source::open(meddler.0.root(), None).unwrap();
    let count = Counter::new(&Default::default()).count(&source, &meddler).unwrap();
    let lines: Vec<_> = count.files.iter().map(|file| (file.path.as_str(), file.lines().code)).collect();
    assert_eq!((lines, count.problems), (vec![("grown.py", 3), ("shrunk.py", 1)], vec![]));
}

#[test]
fn pipes_and_links_in_a_project_are_never_opened() {
    let project = project();
    project.write("../outside/secret.py", "secret = 1\n");
    for (target, link) in
        [("../outside", "out"), ("../outside/secret.py", "s.py"), (".", "here"), ("loop.py", "loop.py")]
    {
        symlink(target, project.root().join(link)).unwrap();
    }
    project.commit();
    fs::remove_file(project.root().join("b.py")).unwrap();
    let pipes = "b.py .gitignore .ignore .gitattributes .gitmodules .mailmap Cargo.toml package.json LICENSE \
                 see-estimate.toml";
    Run::of(project.command("mkfifo").args(pipes.split(' '))).ok();
    assert_eq!(paths(&project.run_line(LIST).ok()), ["a.py"]);
    for line in READERS {
        assert!(!project.run_line(&format!("{line} --format json")).ok().contains("secret"), "{line}");
    }
    project.run_line("count b.py").refused(&["b.py", "regular file"]);
    project.run_line("count loop.py").refused(&["loop.py", "symbolic links"]);
    project.run_line("init").refused(&["exists"]);
    let source = Source::open(project.root(), None).unwrap();
    for path in ["s.py", "out/secret.py", "../outside/secret.py", "b.py"] {
        assert_eq!(source.read(path).unwrap(), None, "{path}");
    }
}

#[test]
fn a_link_in_a_project_leads_no_write_out_of_it() {
    let project = project();
    project.write("../profile", "kept");
    for name in ["see-estimate.toml", "calibration.json", "report.html"] {
        symlink("../profile", project.root().join(name)).unwrap();
    }
    for line in ["init", "calibrate effort ../list.txt", "--no-project-settings -o report.html"] {
        project.run_line(line).refused(&["left as it is"]);
    }
    assert_eq!(project.read("../profile"), "kept");
}

#[test]
fn a_table_a_list_and_settings_may_come_through_a_pipe() {
    let project = project();
    let rows: String = (1..=8).map(|n| format!("{},{}\n", 100 * n, 1001 * n)).collect();
    for (text, line, expected) in [
        (format!("function points,hours\n{rows}"), "evaluate /dev/stdin --models median", "8 projects"),
        (project.root().display().to_string(), "portfolio --list /dev/stdin", "project"),
        ("rate = 70\ncurrency = 'CHF'".into(), "trend --settings /dev/stdin --format json", "CHF"),
    ] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        std::io::Write::write_all(&mut writer, text.as_bytes()).unwrap();
        drop(writer);
        assert!(
            Run::of(project.binary().args(line.split(' ')).stdin(reader)).ok().contains(expected),
            "{line}"
        );
    }
}

#[test]
fn what_is_forbidden_is_named_and_a_read_only_home_costs_nothing() {
    let project = project();
    project.write("locked.py", "c = 1\n").write("shut/d.py", "d = 1\n").commit();
    project.write("locked.py", "c = 12\n").write("new.py", "e = 1\n").write(".gitignore", "new.py\n");
    // Root reads everything, so it runs a copy of the binary as nobody.
    let is_root = project.root().metadata().unwrap().uid() == 0;
    let mut program = std::path::PathBuf::from(env!("CARGO_BIN_EXE_cargo-see-estimate"));
    if is_root {
        Run::of(project.command("cp").arg(&program).arg("../tool")).ok();
        program = project.home().join("tool");
    }
    let run = |line: &str| {
        let mut command = project.command(&program);
        if is_root {
            command.uid(65534);
        }
        Run::of(
            command
                .env_remove("SEE_ESTIMATE_CACHE")
                .env_remove("XDG_CACHE_HOME")
                .args(line.split_whitespace()),
        )
    };
    let set_mode = |path: &str, mode| {
        fs::set_permissions(project.root().join(path), PermissionsExt::from_mode(mode)).unwrap()
    };
    [("..", 0o555), (".", 0o555), ("locked.py", 0), ("shut", 0), (".gitignore", 0)]
        .into_iter()
        .for_each(|(path, mode)| set_mode(path, mode));
    let [count, estimate, diff, portfolio, commit, trend, init, report, clone] = [
        LIST,
        "",
        "diff --base HEAD",
        "portfolio .",
        "count --by-file --rev HEAD",
        "trend",
        "init",
        "count -o report.txt",
        "portfolio --list ../url.txt",
    ]
    .map(run);
    ["..", ".", "shut"].into_iter().for_each(|path| set_mode(path, 0o755));
    assert_eq!(paths(&count.ended(3, &["locked.py", "shut", ".gitignore"])), ["a.py", "b.py", "new.py"]);
    estimate.ended(3, &["locked.py", "shut"]);
    diff.ended(3, &["locked.py", "shut"]);
    portfolio.ended(3, &["incomplete"]);
    assert!(commit.ok().contains("shut/d.py"));
    trend.ok();
    init.refused(&["see-estimate.toml", "Permission denied"]);
    report.refused(&["report.txt", "Permission denied"]);
    clone.ended(3, &["cannot write its clone to the cache"]);
}
