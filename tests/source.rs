//! Which files a source holds, through the real binary: git, ignore files, and faults.

mod common;

use common::{Run, Scratch};
use serde_json::Value;

fn count(project: &Scratch, args: &[&str]) -> Value {
    project.json(&[&["count", "--by-file"], args].concat())
}

fn paths(report: &Value) -> Vec<&str> {
    report["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap()).collect()
}

fn with_files(project: Scratch, paths: &[&str]) -> Scratch {
    for path in paths {
        project.write(path, format!("name = {path:?}\n"));
    }
    project
}

/// The report of a run that must end as incomplete, and name `culprit` on stderr.
fn incomplete(project: &Scratch, args: &[&str], culprit: &str) -> Value {
    let run = project.run(&[&["count", "--by-file", "--format", "json"], args].concat());
    assert_eq!(run.status, 3, "{}", run.stderr);
    assert!(run.stderr.contains(culprit), "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

fn object_file(project: &Scratch, revision: &str) -> std::path::PathBuf {
    let id = project.git(&["rev-parse", revision]);
    project.root().join(".git/objects").join(&id[..2]).join(&id[2..])
}

#[test]
fn a_checkout_its_commit_and_a_bare_copy_agree() {
    let project =
        with_files(Scratch::repository(), &["a.py", ".tools/b.py", "made/forced.py", "tests/c.py", "big.py"]);
    project.write(".gitignore", "made/\n").write(".gitattributes", "big.py filter=lfs\n");
    project.write("pointer.js", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    project.git(&["add", "-f", "made/forced.py"]);
    let first = project.commit();
    project.git(&["update-index", "--add", "--cacheinfo", &format!("160000,{first},module")]);
    project.git(&["commit", "-qm", "Add a submodule"]);
    project.git(&["clone", "-q", ".", "module"]);
    project.write("made/ignored.py", "x = 1\n");
    project.git(&["clone", "-q", "--bare", ".", "../project.git"]);

    let checkout = count(&project, &[]);
    assert_eq!(paths(&checkout), [".tools/b.py", "a.py", "made/forced.py", "tests/c.py"]);
    assert!(checkout["warnings"][0].as_str().unwrap().contains("module"));
    assert_eq!(checkout, count(&project, &["--rev", "HEAD"]));
    assert_eq!(checkout, count(&project, &["../project.git"]));
}

#[test]
fn uncommitted_work_counts_in_the_checkout_only() {
    let project = with_files(Scratch::repository(), &["kept.py", "deleted.py"]);
    project.commit();
    project.write("new.py", "x = 1\n").write("kept.py", "a = 1\nb = 2\n");
    std::fs::remove_file(project.root().join("deleted.py")).unwrap();
    let checkout = count(&project, &[]);
    assert_eq!(paths(&checkout), ["kept.py", "new.py"]);
    assert_eq!(checkout["totals"]["production"]["code"], 3);
    assert_eq!(paths(&count(&project, &["--rev", "main"])), ["deleted.py", "kept.py"]);
}

#[test]
fn untracked_files_are_those_that_git_does_not_ignore() {
    let files = [
        "a.py",
        "global.py",
        "local.py",
        "x.tmp.py",
        "sub/keep.tmp.py",
        "sub/top.py",
        "top.py",
        "out/in/a.py",
        "sub/no.py",
    ];
    let project = with_files(Scratch::repository(), &files);
    project.write(".gitignore", "\u{feff}*.tmp.py\r\n/top.py\r\nout/\r\n!out/in/a.py\r\n");
    project.write("sub/.gitignore", "!keep.tmp.py\nno.p[xy]\n");
    project.write(".git/info/exclude", "local.py\n").write("../.config/git/ignore", "global.py\n");
    let by_git = project.git(&["ls-files", "--others", "--exclude-standard", "*.py"]);
    assert_eq!(by_git.lines().collect::<Vec<_>>(), ["a.py", "sub/keep.tmp.py", "sub/top.py"]);
    assert_eq!(paths(&count(&project, &[])), by_git.lines().collect::<Vec<_>>());
}

#[test]
fn a_subfolder_obeys_the_rules_above_it_and_is_its_own_root() {
    let project = with_files(Scratch::repository(), &["vendor/foo/a.py", "vendor/foo/made.py", "other.py"]);
    project.write(".gitignore", "scratch.py\n");
    project.write(".gitattributes", "vendor/** linguist-vendored\nvendor/foo/made.py linguist-generated\n");
    project.commit();
    project.write("vendor/foo/scratch.py", "x = 1\n");
    let report = count(&project, &["vendor/foo"]);
    assert_eq!(paths(&report), ["a.py", "made.py"]);
    assert_eq!([&report["files"][0]["role"], &report["files"][1]["role"]], ["production", "generated"]);
    assert_eq!(report, count(&project, &["vendor/foo", "--rev", "HEAD"]));
}

#[test]
fn a_folder_that_the_repository_around_it_ignores_has_no_git() {
    let project = with_files(Scratch::repository(), &["downloads/unpacked/a.py"]);
    project.write(".gitignore", "*\n").commit();
    assert_eq!(paths(&count(&project, &["downloads/unpacked"])), ["a.py"]);
    let source =
        see_estimate::source::Source::open(&project.root().join("downloads/unpacked"), None).unwrap();
    assert!(source.git().is_none());
}

#[test]
fn bulky_installed_folders_are_not_read() {
    let project = with_files(Scratch::new(), &["a.py", "env/pyvenv.cfg"]);
    for number in 0..501 {
        project.write(&format!("env/m{number}.py"), "");
    }
    let report = count(&project, &[]);
    assert_eq!(paths(&report), ["a.py"]);
    assert_eq!(report["left_out"], serde_json::json!([{"path": "env", "reason": "installed"}]));
}

#[test]
fn linked_and_sparse_work_trees_hold_the_whole_commit() {
    let project = with_files(Scratch::repository(), &["in/a.py", "away/deep/b.py", "c.py"]);
    project.commit();
    project.git(&["worktree", "add", "-q", "../linked"]);
    let all = ["away/deep/b.py", "c.py", "in/a.py"];
    assert_eq!(paths(&count(&project, &["../linked"])), all);
    for index in ["--no-sparse-index", "--sparse-index"] {
        project.git(&["sparse-checkout", "set", "--cone", index, "in"]);
        assert!(!project.root().join("away").exists());
        assert_eq!(paths(&count(&project, &[])), all);
    }
}

#[test]
fn overlapping_paths_count_each_file_once() {
    for project in [Scratch::new(), Scratch::repository()] {
        let project = with_files(project, &["src/a.py", "src/in/b.py", "tests/c.py", "d.py", "e.py"]);
        let report = count(&project, &["src", "./src/in", "src/a.py", "tests", "d.py", "src/"]);
        assert_eq!(paths(&report), ["d.py", "src/a.py", "src/in/b.py", "tests/c.py"]);
        assert_eq!(report["totals"]["test"]["files"], 1);
        assert_eq!(paths(&count(&project, &[".", "src"])).len(), 5);
    }
}

#[test]
fn a_revision_has_files_and_folders_that_the_checkout_has_lost() {
    let project = with_files(Scratch::repository(), &["old/a.py", "old/b.py"]);
    project.commit();
    project.git(&["tag", "-am", "First", "v1"]);
    project.git(&["rm", "-rq", "old"]);
    project.commit();
    assert_eq!(paths(&count(&project, &["old", "--rev", "v1"])), ["a.py", "b.py"]);
    assert_eq!(paths(&count(&project, &["old/b.py", "--rev", "HEAD~"])), ["b.py"]);
    project.run(&["count", "old", "--rev", "HEAD"]).refused(&["old", "HEAD"]);
}

#[test]
fn bad_paths_and_revisions_are_refused() {
    let project = with_files(Scratch::repository(), &["a.py"]);
    project.commit();
    project.run(&["count", "nowhere"]).refused(&["nowhere"]);
    project.run(&["count", "--rev", "v9"]).refused(&["unknown revision", "v9"]);
    Scratch::new().run(&["count", "--rev", "HEAD"]).refused(&["not in a git repository"]);
}

#[test]
fn missing_and_corrupt_objects_are_named_and_the_rest_is_counted() {
    let project = with_files(Scratch::repository(), &["fine.py", "lost.py", "broken.py", "gone/a.py"]);
    project.commit();
    let objects =
        ["HEAD:broken.py", "HEAD:lost.py", "HEAD:gone"].map(|revision| object_file(&project, revision));
    objects.iter().for_each(|file| std::fs::remove_file(file).unwrap());
    std::fs::write(&objects[0], "not zlib").unwrap();
    let report = incomplete(&project, &["--rev", "HEAD"], "lost.py");
    assert_eq!(paths(&report), ["fine.py"]);
    let named: Vec<_> =
        report["problems"].as_array().unwrap().iter().map(|problem| &problem["path"]).collect();
    assert_eq!(named, ["broken.py", "gone", "lost.py"]);
}

#[test]
fn a_damaged_index_gives_way_to_head() {
    let project = with_files(Scratch::repository(), &["a.py"]);
    project.commit();
    project.write(".gitignore", "*.py\n").write(".git/index", "DIRC, but no more of an index than that");
    let report = count(&project, &[]);
    assert_eq!(paths(&report), ["a.py"]);
    assert!(report["warnings"][0].as_str().unwrap().contains("index"));
}

#[test]
fn a_file_past_the_limit_is_refused_by_name() {
    let project = with_files(Scratch::new(), &["a.py"]);
    project.write("huge.py", "x = 1\n".repeat(10_000)).write("binary", [0; 64]);
    for name in ["huge.py", "binary"] {
        let file = std::fs::File::options().write(true).open(project.root().join(name)).unwrap();
        file.set_len(257 << 20).unwrap();
    }
    let report = incomplete(&project, &[], "huge.py was not counted: larger than the limit of 256 MiB");
    assert_eq!(paths(&report), ["a.py"]);
    assert_eq!(report["problems"].as_array().unwrap().len(), 1);
}

#[test]
fn folders_past_the_depth_limit_are_refused_by_name() {
    let project = with_files(Scratch::repository(), &["a.py", &format!("{}b.py", "d/".repeat(129))]);
    project.commit();
    for args in [&[][..], &["--rev", "HEAD"]] {
        assert_eq!(paths(&incomplete(&project, args, "limit of 128 folders")), ["a.py"]);
    }
}

#[test]
fn a_file_that_vanishes_after_the_listing_is_passed_over() {
    use see_estimate::{count::Counter, progress::Progress, source::Source};
    struct Remover(std::path::PathBuf);
    impl Progress for Remover {
        fn start(&self, _: &str, _: u64) {
            std::fs::remove_file(&self.0).unwrap();
        }
    }
    let project = with_files(Scratch::new(), &["a.py", "b.py"]);
    let source = Source::open(project.root(), None).unwrap();
    let count = Counter::new(&Default::default())
        .unwrap()
        .count(&source, &Remover(project.root().join("a.py")))
        .unwrap();
    assert_eq!((count.files.len(), count.problems.len()), (1, 0));
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    #[test]
    fn links_and_pipes_are_never_opened() {
        let project = with_files(Scratch::new(), &["a.py", "../outside/secret.py"]);
        for (target, link) in
            [("../outside", "out"), ("../outside/secret.py", "s.py"), (".", "here"), ("loop.py", "loop.py")]
        {
            symlink(target, project.root().join(link)).unwrap();
        }
        Run::of(project.command("mkfifo").args(["pipe.py", ".gitignore", ".gitattributes"])).ok();
        assert_eq!(paths(&count(&project, &[])), ["a.py"]);
        project.run(&["count", "pipe.py"]).refused(&["pipe.py", "regular file"]);
        let source = see_estimate::source::Source::open(project.root(), None).unwrap();
        for path in ["s.py", "out/secret.py", "../outside/secret.py", "pipe.py"] {
            assert_eq!(source.read(path).unwrap(), None, "{path}");
        }
    }

    #[test]
    fn another_users_repository_opens_and_what_is_forbidden_is_named() {
        let project = with_files(Scratch::repository(), &["a.py", "locked.py", "shut/b.py"]);
        project.commit();
        let set_mode = |path: &str, mode| {
            std::fs::set_permissions(project.root().join(path), PermissionsExt::from_mode(mode)).unwrap();
        };
        [("..", 0o755), ("locked.py", 0), ("shut", 0)]
            .into_iter()
            .for_each(|(path, mode)| set_mode(path, mode));
        // Root reads everything, so it runs a copy of the binary as nobody.
        let is_root = project.root().metadata().unwrap().uid() == 0;
        if is_root {
            Run::of(project.command("cp").args([env!("CARGO_BIN_EXE_cargo-see-estimate"), "../tool"])).ok();
        }
        let run = |args: &[&str]| {
            let mut command =
                if is_root { project.command(project.home().join("tool")) } else { project.binary() };
            if is_root {
                command.uid(65534);
            }
            Run::of(command.args(["count", "--by-file"]).args(args))
        };
        let (checkout, commit) = (run(&[]), run(&["--rev", "HEAD"]));
        set_mode("shut", 0o755);
        assert_eq!(checkout.status, 3, "{}", checkout.stderr);
        assert!(
            checkout.stdout.contains("a.py")
                && checkout.stderr.contains("locked.py")
                && checkout.stderr.contains("shut")
        );
        assert!(commit.ok().contains("shut/b.py"));
    }

    #[test]
    fn a_repositorys_configuration_runs_nothing_and_leads_nowhere() {
        let project = with_files(Scratch::repository(), &["a.py", "../elsewhere/b.py"]);
        project.write(".gitattributes", "* filter=x diff=x\n").commit();
        project.write("new.py", "x = 1\n").write("../ignores", "new.py\n");
        let home = project.home().display();
        for key in ["core.fsmonitor", "filter.x.clean", "filter.x.smudge", "diff.x.textconv"] {
            project.git(&["config", key, &format!("touch {home}/ran")]);
        }
        project.git(&["config", "core.excludesFile", &format!("{home}/ignores")]);
        project.git(&["config", "core.worktree", &format!("{home}/elsewhere")]);
        assert_eq!(paths(&count(&project, &[])), ["a.py", "new.py"]);
        assert_eq!(paths(&count(&project, &["--rev", "HEAD"])), ["a.py"]);
        assert!(!project.home().join("ran").exists());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn names_that_are_not_utf8_are_counted() {
        use std::os::unix::ffi::OsStrExt;
        let project = Scratch::repository();
        let folder = project.root().join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join(std::ffi::OsStr::from_bytes(b"\xff.py")), "x = 1\n").unwrap();
        project.commit();
        let checkout = count(&project, &[]);
        assert_eq!(paths(&checkout), ["caf\\xe9/\\xff.py"]);
        assert_eq!(checkout, count(&project, &["--rev", "HEAD"]));
    }
}
