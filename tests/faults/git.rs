//! Repositories that are damaged, partial, in another format, or out to steer us.

use super::{LIST, NEED_GIT, READERS, paths, project};
use crate::common::{Run, Scratch};
use std::fs;

/// The files are still counted, and each command that needs the repository names `cause`.
#[track_caller]
fn is_unreadable(project: &Scratch, cause: &str) {
    assert_eq!(paths(&project.run_line(LIST).ok()), ["a.py", "b.py"]);
    for line in ["", "portfolio ."] {
        project.run_line(line).ended(3, &[cause]);
    }
    NEED_GIT.iter().for_each(|line| project.run_line(line).refused(&[cause]));
    project.run_line("calibrate effort ../list.txt").refused(&[cause]);
}

#[test]
fn missing_and_corrupt_objects_are_named_and_the_rest_is_counted() {
    let project = project();
    project.write("lost.py", "c = 1\n").write("broken.py", "d = 1\n").write("gone/e.py", "e = 1\n").commit();
    let objects = ["HEAD:broken.py", "HEAD:lost.py", "HEAD:gone"].map(|name| project.object_file(name));
    objects.iter().for_each(|file| fs::remove_file(file).unwrap());
    fs::write(&objects[0], "not zlib").unwrap();
    let report = project.run_line(&format!("{LIST} --rev HEAD")).ended(3, &["broken.py", "gone", "lost.py"]);
    assert_eq!(paths(&report), ["a.py", "b.py"]);
    project.run_line("--rev HEAD").ended(3, &["lost.py"]);
    project.run_line("trend").ended(3, &[]);
    project.run_line("diff --base HEAD~ --head HEAD").refused(&["cannot read"]);
}

#[test]
fn a_pack_that_is_cut_short_or_gone_is_named() {
    let project = project();
    project.git(&["gc", "-q"]);
    let files =
        fs::read_dir(project.root().join(".git/objects/pack")).unwrap().map(|file| file.unwrap().path());
    let pack = files.into_iter().find(|file| file.extension().unwrap() == "pack").unwrap();
    let bytes = fs::read(&pack).unwrap();
    fs::remove_file(&pack).unwrap();
    is_unreadable(&project, "cannot read commit");
    fs::write(&pack, &bytes[..40]).unwrap();
    is_unreadable(&project, "cannot read commit");
}

#[test]
fn a_damaged_head_or_configuration_is_named() {
    is_unreadable(project().write(".git/refs/heads/main", ""), "cannot read HEAD");
    is_unreadable(project().write(".git/config", "[[["), "cannot read the repository");
}

#[test]
fn a_damaged_index_gives_way_to_head() {
    let project = project();
    project.write(".gitignore", "*.py\n").write(".git/index", "DIRC, but no more of an index than that");
    assert_eq!(paths(&project.run_line(LIST).ended(0, &["index"])), ["a.py", "b.py"]);
}

#[test]
fn a_pipe_or_a_device_in_gits_folder_is_not_waited_for() {
    for name in [
        "config",
        "commondir",
        "index",
        "shallow",
        "packed-refs",
        "refs/heads/main",
        "objects/info/alternates",
    ] {
        let project = project();
        let path = project.root().join(".git").join(name);
        let _ = fs::remove_file(&path);
        Run::of(project.command("mkfifo").arg(&path)).ok();
        project.run_line("diff").refused(&["not a regular file"]);
        fs::remove_file(&path).unwrap();
        std::os::unix::fs::symlink("/dev/zero", &path).unwrap();
        project.run_line("trend").refused(&["not a regular file"]);
    }
}

/// A repository with its refs in a reftable, unless git is older than 2.45 and cannot make one.
fn reftable(hash: &str) -> Option<Scratch> {
    let project = Scratch::new();
    let init = ["init", "-q", "-b", "main", "--ref-format=reftable", "--object-format", hash];
    (Run::of(project.command("git").args(init)).status == 0).then(|| super::with_history(project))
}

#[test]
fn refs_in_a_reftable_are_read_as_git_reads_them() {
    for project in ["sha1", "sha256"].into_iter().filter_map(reftable) {
        let commit = |args: &[&str]| project.json(args)["commit"].take();
        READERS.iter().for_each(|line| drop(project.run_line(line).ok()));
        assert_eq!(project.json(&[])["history"]["person_days"], 2);

        // Enough refs for several blocks, then later tables that move and delete some.
        let first = project.git(&["rev-parse", "HEAD~"]);
        project.write(
            "../refs",
            (0..900).map(|n| format!("create refs/heads/b{n} {first}\n")).collect::<String>(),
        );
        let refs = fs::File::open(project.home().join("refs")).unwrap();
        Run::of(project.command("git").args(["update-ref", "--stdin"]).stdin(refs)).ok();
        project.git(&["tag", "-a", "-m", "Release", "v1", &first]);
        project.git(&["pack-refs"]);
        project.git(&["branch", "-f", "b5", "main"]);
        project.git(&["branch", "-D", "b6"]);
        project.git(&["symbolic-ref", "refs/remotes/origin/HEAD", "refs/heads/b7"]);
        for rev in ["HEAD", "main~", "b0", "b5", "b899", "v1", "origin/HEAD"] {
            assert_eq!(commit(&["--rev", rev]), project.git(&["rev-parse", &format!("{rev}^{{commit}}")]));
        }
        project.run_line("--rev b6").refused(&["unknown revision"]);
        assert_eq!(project.json(&["trend", "--by", "tag"])["points"][0]["commit"], first);
        assert_eq!(paths(&project.run_line("diff --head HEAD --format json").ok()), ["b.py"]);

        project.git(&["worktree", "add", "-q", "--detach", "../linked", "v1"]);
        assert_eq!(commit(&["../linked"]), first);
        project.git(&["clone", "-q", "--no-local", "--depth=1", "--ref-format=reftable", ".", "../shallow"]);
        assert_eq!(project.json(&["../shallow"])["no_history"], "shallow");
        project.git(&["replace", "--graft", "HEAD"]);
        assert_eq!(project.json(&[])["history"]["person_days"], 1);
    }
}

#[test]
fn a_damaged_reftable_is_named() {
    // Made by hand, so that an older git can run this test.
    let project = project();
    project
        .write(".git/HEAD", "ref: refs/heads/.invalid\n")
        .write(".git/reftable/cut.ref", "REFT\x01 and no more");
    for (list, cause) in
        [("cut.ref", "`cut.ref` is damaged"), ("../config", "is damaged"), ("gone.ref", "gone.ref")]
    {
        is_unreadable(project.write(".git/reftable/tables.list", list), cause);
    }
}

#[test]
fn a_clone_is_made_whatever_the_users_default_formats() {
    let project = project();
    project.write("../.gitconfig", "[init]\ndefaultRefFormat = reftable\ndefaultObjectFormat = sha256\n");
    project.run_line("portfolio --list ../url.txt").ok();
}

#[test]
fn a_repository_of_sha256_reads_like_any_other() {
    let project = Scratch::new();
    project.git(&["init", "-q", "-b", "main", "--object-format=sha256"]);
    let project = super::with_history(project);
    for packed in [false, true] {
        if packed {
            project.git(&["gc", "-q"]);
            fs::remove_dir_all(project.home().join("cache")).unwrap();
        }
        READERS.iter().for_each(|line| drop(project.run_line(line).ok()));
        fs::remove_file(project.root().join("calibration.json")).unwrap();
        let estimate = project.json(&[]);
        assert_eq!(estimate["commit"], project.git(&["rev-parse", "HEAD"]));
        assert_eq!(estimate["history"]["person_days"], 2);
        assert_eq!(paths(&project.run_line(&format!("{LIST} --rev HEAD~")).ok()), ["a.py"]);
        assert_eq!(paths(&project.run_line("diff --base HEAD~ --format json").ok()), ["b.py"]);
        assert_eq!(project.json(&["trend"])["points"].as_array().unwrap().len(), 2);
    }
    project.run_line("portfolio --list ../url.txt").ok();
}

#[test]
fn a_partial_clone_is_read_as_far_as_it_goes_and_nothing_is_fetched() {
    let project = project();
    project.write("a.py", "a = 2\n").commit_as("Ann <ann@example.com>", "2020-03-01T12:00:00Z", "Edit");
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    project.git(&[
        "clone",
        "-q",
        "--filter=blob:none",
        &format!("file://{}", project.root().display()),
        "../part",
    ]);
    let objects = || project.git(&["-C", "../part", "count-objects", "-v"]);
    let before = objects();
    assert_eq!(project.json(&["../part"])["history"]["person_days"], 3);
    for line in ["count ../part --rev HEAD~", "diff ../part --base HEAD~"] {
        project.run_line(line).ended(3, &["a.py", "partial clone"]);
    }
    project.run_line("trend ../part").ended(3, &[]);
    assert_eq!(objects(), before);
}

#[test]
fn absurd_dates_add_no_day_and_no_month() {
    let project = project();
    for date in ["0 +0000", "9223372036854775807 +1400", "-9223372036854775808 -9999", "4000000000 +0000"] {
        let [tree, parent] = ["HEAD^{tree}", "HEAD"].map(|name| project.git(&["rev-parse", name]));
        let who = format!("Ann <ann@example.com> {date}");
        let commit = project
            .forge("commit", format!("tree {tree}\nparent {parent}\nauthor {who}\ncommitter {who}\n\nm\n"));
        project.write(".git/refs/heads/main", commit + "\n");
    }
    READERS.iter().for_each(|line| drop(project.run_line(line).ok()));
    let history = &project.json(&[])["history"];
    assert_eq!([&history["first_commit"], &history["last_commit"]], ["2020-01-01", "2020-02-01"]);
    assert_eq!(project.json(&["trend"])["points"].as_array().unwrap().len(), 2);
}

#[test]
fn a_history_that_runs_in_a_circle_ends() {
    let project = project();
    let [first, last] = ["HEAD~", "HEAD"].map(|name| project.git(&["rev-parse", name]));
    project.git(&["replace", "--graft", &first, &last]);
    for line in ["", "trend", "portfolio ."] {
        Run::of(project.binary_after("ulimit -t 20").args(line.split_whitespace())).ok();
    }
}

#[test]
fn a_repositorys_configuration_runs_nothing_and_leads_nowhere() {
    let project = project();
    project.write(".gitattributes", "* filter=x diff=x\n").commit();
    project.write("new.py", "x = 1\n").write("a.py", "a = 2\n").write("../elsewhere/secret.py", "s = 1\n");
    let expected = READERS.map(|line| project.run_line(&format!("{line} --format json")).ok());
    fs::remove_dir_all(project.home().join("cache")).unwrap();
    fs::remove_file(project.root().join("calibration.json")).unwrap();

    // Each file outside is a pipe, on which a read would wait, so that the run would be seen to have read it.
    Run::of(project.command("mkfifo").arg("../outside")).ok();
    let (outside, run) = (project.home().join("outside"), format!("touch {}/ran", project.home().display()));
    let outside = outside.display();
    let config = format!(
        "[core]\nfsmonitor = {run}\npager = {run}\nsshCommand = {run}\nworktree = ../../elsewhere\n\
         excludesFile = {outside}\nattributesFile = {outside}\n[mailmap]\nfile = {outside}\n\
         [filter \"x\"]\nclean = {run}\nsmudge = {run}\nprocess = {run}\nrequired = true\n\
         [diff]\nexternal = {run}\norderFile = {outside}\n[diff \"x\"]\ntextconv = {run}\n\
         [include]\npath = {outside}\n[includeIf \"gitdir:/\"]\npath = {outside}\n\
         [gitoxide \"core\"]\nshallowFile = {outside}\nindexFile = {outside}\n"
    );
    project.write(".git/config", project.read(".git/config") + &config);
    for name in [".mailmap", ".gitignore", ".git/info/exclude", ".git/info/attributes"] {
        let _ = fs::remove_file(project.root().join(name));
        fs::create_dir_all(project.root().join(".git/info")).unwrap();
        std::os::unix::fs::symlink(outside.to_string(), project.root().join(name)).unwrap();
    }
    let pipe = project.home().join("outside");
    let reader = std::thread::spawn(move || fs::write(pipe, ""));
    for (line, expected) in READERS.iter().zip(expected) {
        assert_eq!(project.run_line(&format!("{line} --format json")).ok(), expected, "{line}");
        assert!(!reader.is_finished() && !project.home().join("ran").exists(), "{line}");
    }
    assert_eq!(project.read("../outside"), "");
}
