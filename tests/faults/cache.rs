//! The cache: where there is none, and what is removed from it.

use super::project;
use crate::common::{Run, Scratch};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

fn files(folder: &Path) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    all.filter(|found| found.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

fn let_days_pass(project: &Scratch, days: u64) {
    for path in files(&project.home().join("cache")) {
        let file = File::open(path).unwrap();
        file.set_modified(file.metadata().unwrap().modified().unwrap() - Duration::from_secs(days * 86_400))
            .unwrap();
    }
}

#[test]
fn a_home_that_cannot_hold_a_cache_changes_nothing() {
    let project = project();
    let (expected, before) = (project.run_line("").ok(), files(project.root()));
    for home in [project.home().join("list.txt/home"), "relative".into()] {
        let mut command = project.binary();
        command.env_remove("SEE_ESTIMATE_CACHE").env_remove("XDG_CACHE_HOME").env("HOME", home);
        assert_eq!(Run::of(&mut command).ok(), expected);
    }
    assert_eq!(files(project.root()), before);
}

#[test]
fn results_go_when_they_are_no_longer_used_and_other_files_stay() {
    let project = project();
    let results = || files(&project.home().join("cache/history"));
    let mine = format!("../cache/mine/{:032x}", 1);
    project.write(&mine, "kept").write("../cache/mine/folder/lock", "kept").run_line("").ok();
    let used = results();
    project.run_line("--rev HEAD~").ok();
    let_days_pass(&project, 44);
    project.run_line("").ok();
    assert_eq!(results().len(), 2);
    let_days_pass(&project, 2);
    project.run_line("count").ok();
    assert_eq!(results(), used);
    assert_eq!([project.read(&mine), project.read("../cache/mine/folder/lock")], ["kept"; 2]);

    // It has looked today, and does not look again.
    File::open(&used[0]).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    project.run_line("count").ok();
    assert_eq!(results(), used);
}

#[test]
fn a_clone_goes_unless_it_is_in_use_and_can_be_made_again() {
    let project = project();
    let scan = || project.run_line("portfolio --list ../url.txt --format json").ok();
    let cloned = || files(&project.home().join("cache/clones"));
    let (expected, whole) = (scan(), cloned());
    let_days_pass(&project, 46);
    scan();
    assert_eq!(cloned(), whole);

    let lock = whole.iter().find(|file| file.ends_with("lock.see-estimate")).unwrap();
    let held = File::open(lock).unwrap();
    held.lock().unwrap();
    let_days_pass(&project, 46);
    project.run_line("count").ok();
    assert_eq!(cloned(), whole);

    held.unlock().unwrap();
    let_days_pass(&project, 2);
    project.run_line("count").ok();
    assert_eq!(fs::read_dir(lock.parent().unwrap()).unwrap().count(), 1);
    assert_eq!(scan(), expected);
}
