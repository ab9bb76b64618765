//! Writes that fail, and runs that are ended halfway.

use super::{READERS, project};
use crate::common::{Run, Scratch};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

fn files(project: &Scratch) -> Vec<std::path::PathBuf> {
    let all = walkdir::WalkDir::new(project.home()).sort_by_file_name().into_iter().map(Result::unwrap);
    all.filter(|found| found.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    let project = project();
    let closed = || std::io::pipe().unwrap().1;
    for line in READERS {
        let run = Run::of(project.binary().args(line.split_whitespace()).stdout(closed()));
        assert!(run.status == 0 && !run.stderr.contains("pipe"), "{line}: {}", run.stderr);
    }
    Run::of(project.binary().arg("nowhere").stderr(closed())).refused(&[]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_under_stdout_is_an_error() {
    let project = project();
    for line in READERS.into_iter().chain(["-o /dev/full"]) {
        let full = File::options().write(true).open("/dev/full").unwrap();
        Run::of(project.binary().args(line.split_whitespace()).stdout(full)).refused(&["No space left"]);
    }
}

/// A limit on the size of files fails a write as a full disk does, or kills the writer there as Ctrl-C does.
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_earlier_file_and_nothing_else() {
    let project = project();
    for line in ["-o ../r.json", "portfolio . -o ../r.json", "calibrate effort ../list.txt -o ../c.json"] {
        let path = line.rsplit(' ').next().unwrap();
        project.run_line(line).ok();
        let earlier = project.read(path);
        let after = |limits: &str| Run::of(project.binary_after(limits).args(line.split(' ')));
        // With a warm cache the output is written first, and with a cold one the cache.
        for _ in ["warm", "cold"] {
            let before = files(&project);
            after("trap '' XFSZ; ulimit -f 0").refused(&[path, "too large"]);
            assert_eq!(files(&project), before);
            assert_eq!(after("ulimit -c 0; ulimit -f 0").status, -1);
            assert!(files(&project) == before || !cfg!(target_os = "linux"), "{line}");
            assert_eq!(project.read(path), earlier);
            let _ = fs::remove_dir_all(project.home().join("cache"));
        }
        project.run_line(line).ok();
        assert_eq!(project.read(path), earlier);
    }
    Run::of(project.binary_after("trap '' XFSZ; ulimit -f 1").arg("init")).refused(&["see-estimate.toml"]);
    assert!(!project.root().join("see-estimate.toml").exists());
}

#[test]
fn an_interrupted_clone_leaves_no_child_and_is_not_trusted() {
    let project = project();
    // A git whose fetch leaves a lock, says that it has begun, and hangs.
    let real = Run::of(project.command("sh").args(["-c", "command -v git"])).ok();
    let git = format!(
        "#!/bin/sh\ncase \" $* \" in *' fetch '*)\n  mkdir -p refs/heads; : > refs/heads/main.lock\n  \
         exec sleep 60 > \"$HOME/alive\"\nesac\nexec {} \"$@\"\n",
        real.trim()
    );
    project.write("../bin/git", git);
    fs::set_permissions(project.home().join("bin/git"), PermissionsExt::from_mode(0o755)).unwrap();
    Run::of(project.command("mkfifo").arg("../alive")).ok();
    let temporary = project.home().join("tmp");
    fs::create_dir(&temporary).unwrap();

    let line = "portfolio --list ../url.txt -o ../report.json";
    let path = format!("{}/bin:{}", project.home().display(), std::env::var("PATH").unwrap());
    let mut command = project.binary();
    let mut scan = command
        .args(line.split(' '))
        .env("PATH", path)
        .env("TMPDIR", &temporary)
        .process_group(0)
        .spawn()
        .unwrap();
    // The pipe opens when git has begun, and ends when git does.
    let (alive, (tell, told)) = (project.home().join("alive"), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        let mut pipe = File::open(alive).unwrap();
        tell.send("begun").and_then(|()| tell.send(pipe.read(&mut [0]).map_or("failed", |_| "ended")))
    });
    let next = || told.recv_timeout(std::time::Duration::from_secs(30));
    assert_eq!(next(), Ok("begun"));
    // A terminal signals the whole group. Neither signal is handled, and a shell's background job ignores INT.
    Run::of(project.command("sh").args(["-c", &format!("kill -s TERM -- -{}", scan.id())])).ok();
    assert_eq!(scan.wait().unwrap().code(), None);
    assert_eq!(next(), Ok("ended"));

    assert!(!project.home().join("report.json").exists() && fs::read_dir(temporary).unwrap().count() == 0);
    project.run_line(line).ok();
    assert!(project.read("../report.json").contains(&project.git(&["rev-parse", "HEAD"])));
}
