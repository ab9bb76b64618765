//! Which files a source holds, through the real binary: git and ignore files.

use crate::common::Scratch;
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
    let estimate = project.json(&["downloads/unpacked"]);
    assert!(estimate["commit"].is_null() && estimate["no_history"] == "no_git");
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
fn an_archive_is_refused_alone_and_passed_over_among_files() {
    let project = with_files(Scratch::new(), &["a.py", "code.tar.gz"]);
    project.run(&["code.tar.gz"]).refused(&["code.tar.gz", "unpack"]);
    assert_eq!(paths(&count(&project, &["a.py", "code.tar.gz"])), ["a.py"]);
}

#[test]
fn a_submodule_and_a_linked_work_tree_have_their_own_history() {
    let project = with_files(Scratch::repository(), &["a.py"]);
    let first = project.commit();
    project.git(&["worktree", "add", "-q", "../linked"]);
    project.git(&["-c", "protocol.file.allow=always", "submodule", "-q", "add", "./", "module"]);
    project.commit();
    for folder in ["../linked", "module"] {
        project.write(&format!("{folder}/b.py"), "x = 1\n");
        assert_eq!(project.json(&[folder])["commit"], first);
        assert_eq!(paths(&project.json(&["diff", folder, "--base", "HEAD"])), ["b.py"]);
        assert_eq!(project.json(&["trend", folder])["points"].as_array().unwrap().len(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_work_like_any_other() {
    use std::os::unix::ffi::OsStrExt;
    let project = with_files(Scratch::repository(), &[r"caf\xe9/literal.py"]);
    let folder = project.root().join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    let file = folder.join(std::ffi::OsStr::from_bytes(b"\xff.py"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(&file, "x = 1\n").unwrap();
    std::fs::write(folder.join("see-estimate.toml"), "rate = 70\n").unwrap();
    project.commit();
    let checkout = count(&project, &["--language", "python"]);
    assert_eq!(paths(&checkout), [r"caf\x5cxe9/literal.py", r"caf\xe9/\xff.py"]);
    assert_eq!(checkout, count(&project, &["--language", "python", "--rev", "HEAD"]));

    let estimate = crate::common::Run::of(project.binary().arg(&folder).args(["--format", "json"])).ok();
    let estimate: Value = serde_json::from_str(&estimate).unwrap();
    assert_eq!(
        [&estimate["history"]["commits"], &estimate["cost"]["rate"]].map(Value::as_f64),
        [Some(1.0), Some(70.0)]
    );
    std::fs::write(&file, "x = 1\ny = 2\n").unwrap();
    assert_eq!(paths(&project.json(&["diff", "--base", "HEAD"])), [r"caf\xe9/\xff.py"]);
}
