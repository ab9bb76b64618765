//! The cache saves work, and never changes a result.

use crate::common::{Run, Scratch};
use crate::portfolio_support::*;
use std::time::{Duration, SystemTime};

/// Scans with the cache, checks that a scan without one agrees, and returns the report.
#[track_caller]
fn checked(scratch: &Scratch, flags: &[&str]) -> String {
    // Files that changed a moment ago are never cached.
    std::thread::sleep(Duration::from_millis(40));
    let args = [&["portfolio", "--format", "json"], flags].concat();
    let fresh = tempfile::tempdir().unwrap();
    let cached = scratch.run(&args).stdout;
    assert_eq!(cached, Run::of(scratch.binary().env("SEE_ESTIMATE_CACHE", fresh.path()).args(&args)).stdout);
    cached
}

/// When each of the portfolio's cache entries was written.
fn written(scratch: &Scratch) -> Vec<SystemTime> {
    let entries = files_under(&scratch.home().join("cache/portfolio"));
    entries.iter().map(|entry| entry.metadata().unwrap().modified().unwrap()).collect()
}

#[test]
fn a_rescan_does_only_what_changed() {
    let scratch = Scratch::new();
    ["a", "b", "../c"].iter().for_each(|name| scratch.repo(name, 20));
    scratch.git(&["clone", "-q", "--bare", "../c", "c.git"]);
    scratch.folder("d", 20);
    let first = checked(&scratch, &[]);
    let before = written(&scratch);
    assert_eq!((checked(&scratch, &[]), written(&scratch), before.len()), (first, before.clone(), 4));
    scratch.folder("b", 30);
    checked(&scratch, &[]);
    assert_eq!(written(&scratch).iter().zip(&before).filter(|(now, then)| now != then).count(), 1);
}

#[test]
fn every_change_to_a_work_tree_is_seen() {
    let scratch = Scratch::new();
    scratch.repo("app", 20);
    std::fs::create_dir_all(scratch.root().join("app/deep/empty")).unwrap();
    let main = scratch.root().join("app/main.py");
    let same_size_and_time = || {
        let (text, time) =
            (std::fs::read_to_string(&main).unwrap(), main.metadata().unwrap().modified().unwrap());
        std::fs::write(&main, text.replacen("def", "#ef", 1)).unwrap();
        std::fs::File::options().write(true).open(&main).unwrap().set_modified(time).unwrap();
    };
    let write = |path: &str, text: &str| {
        scratch.write(path, text);
    };
    let changes: [(&str, &dyn Fn()); 11] = [
        ("an untracked file", &|| write("app/deep/empty/new.py", &code("new", 5))),
        ("an ignore file", &|| write("app/deep/.gitignore", "*")),
        ("an ignored ignore file", &|| write("app/deep/.gitignore", ".gitignore")),
        ("git's excludes", &|| write("app/.git/info/exclude", "new.py")),
        ("the index", &|| drop(scratch.git_in("app", &["add", "-f", "deep/empty/new.py"]))),
        ("a removed file", &|| std::fs::remove_file(scratch.root().join("app/deep/empty/new.py")).unwrap()),
        ("a commit", &|| scratch.commit_in("app", "2021-01-01")),
        ("settings", &|| write("app/see-estimate.toml", "contributors = 5")),
        ("another file", &|| write("app/mine.py", &code("mine", 5))),
        ("the user's ignores", &|| write("../.config/git/ignore", "mine.py")),
        ("an edit that keeps size and time", &same_size_and_time),
    ];
    let mut last = checked(&scratch, &[]);
    for (what, change) in changes.into_iter().take(if cfg!(unix) { 11 } else { 10 }) {
        change();
        let next = checked(&scratch, &[]);
        assert_ne!(std::mem::replace(&mut last, next), last, "{what}");
    }
    assert_ne!(checked(&scratch, &["--hours-per-day", "7"]), last);
    assert_ne!(checked(&scratch, &["--rebuild"]), last);
}

#[test]
fn a_deepened_clone_and_objects_that_come_and_go_are_seen() {
    let scratch = Scratch::new();
    scratch.repo("../origin", 20);
    scratch.git(&["clone", "-q", "--bare", "--no-local", "--depth", "1", "../origin", "app.git"]);
    assert!(checked(&scratch, &[]).contains("\"shallow\""));
    scratch.git_in("app.git", &["fetch", "-q", "--unshallow"]);
    assert!(!checked(&scratch, &[]).contains("\"shallow\""));

    scratch.git(&["clone", "-q", "--bare", "--no-hardlinks", "../origin", "../loose.git"]);
    let blob = scratch.git_in("../loose.git", &["rev-parse", "HEAD:main.py"]);
    let object = scratch.home().join("loose.git/objects").join(&blob[..2]).join(blob[2..].trim());
    let whole = checked(&scratch, &["../loose.git"]);
    std::fs::rename(&object, scratch.home().join("aside")).unwrap();
    assert!(checked(&scratch, &["../loose.git"]).contains("is incomplete"));
    let before = written(&scratch);
    assert_eq!(
        (checked(&scratch, &["../loose.git"]).contains("is missing"), written(&scratch)),
        (true, before)
    );
    std::fs::rename(scratch.home().join("aside"), &object).unwrap();
    assert_eq!(checked(&scratch, &["../loose.git"]), whole);
}

#[test]
fn a_damaged_or_unwritable_cache_and_scans_at_once_give_the_same_report() {
    let scratch = Scratch::new();
    (0..6).for_each(|n| scratch.folder(&format!("p{n}"), 20));
    let expected = checked(&scratch, &[]);
    for entry in files_under(&scratch.home().join("cache")) {
        let bytes = std::fs::read(&entry).unwrap();
        std::fs::write(&entry, &bytes[..bytes.len() / 2]).unwrap();
    }
    let args = ["portfolio", "-o", "../report.json"];
    let scans: Vec<_> = (0..3).map(|_| scratch.binary().args(args).spawn().unwrap()).collect();
    assert!(scans.into_iter().all(|mut scan| scan.wait().unwrap().success()));
    let saved = scratch.read("../report.json");
    assert_eq!(saved[..saved.rfind(",\n  \"$comment\"").unwrap()].to_owned() + "\n}\n", expected);
    assert_eq!(checked(&scratch, &[]), expected);
    let blocked = scratch.home().join("report.json/cache");
    let run =
        Run::of(scratch.binary().env("SEE_ESTIMATE_CACHE", blocked).args(["portfolio", "--format", "json"]));
    assert_eq!(run.ok(), expected);
}
