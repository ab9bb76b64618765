//! The real `action.yml` and the example workflows under act. `.ci/checks/action.sh` installs act and runs these.
#![cfg(target_os = "linux")]

use crate::common::Run;
use crate::mock::job::{Job, function};
use crate::mock::{Answer, TOKEN};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const ACTION: &str = "YOUR-ORG/cargo-see-estimate";
const ARCHIVE: &str = "cargo-see-estimate-x86_64-unknown-linux-musl.tar.gz";

fn binary_folder() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_cargo-see-estimate")).parent().unwrap()
}

fn example(name: &str) -> PathBuf {
    Path::new(PROJECT).join("examples/workflows").join(name)
}

/// Runs a workflow on a fresh runner, and returns whether it passed and its log.
fn act(job: &Job, workflow: &Path, event: &str, payload: &Value, binary_on_path: bool) -> (bool, String) {
    let home = job.repo.home();
    // The action as GitHub would download it: the tracked files alone.
    let action = home.join("action");
    job.repo.git(&[
        "-C",
        PROJECT,
        "checkout-index",
        "--all",
        "--force",
        &format!("--prefix={}/", action.display()),
    ]);
    std::fs::write(home.join("event.json"), payload.to_string()).unwrap();
    let manifest = std::fs::read_to_string(action.join("action.yml")).unwrap();
    let cache = manifest.split("actions/cache/save@").nth(1).unwrap().split(' ').next().unwrap();
    let runner = tempfile::tempdir().unwrap();

    let inherited = std::env::var_os("PATH").unwrap();
    let others =
        std::env::split_paths(&inherited).filter(|folder| !folder.join("cargo-see-estimate").exists());
    let path =
        std::env::join_paths(binary_on_path.then(|| binary_folder().to_owned()).into_iter().chain(others));
    let mut act = job.repo.command("act");
    act.current_dir(&job.workspace)
        .env("PATH", path.unwrap())
        .env("ACT_DISABLE_VERSION_CHECK", "1")
        .env("no_proxy", "*");
    act.args([event, "-P", "ubuntu-latest=-self-hosted", "--no-cache-server", "--action-offline-mode"]);
    act.args(["--container-daemon-socket", "-", "--secret", "GITHUB_TOKEN"]).env("GITHUB_TOKEN", TOKEN);
    act.arg("-W")
        .arg(workflow)
        .arg("-e")
        .arg(home.join("event.json"))
        .arg("--action-cache-path")
        .arg(runner.path());
    act.args(["--local-repository", &format!("{ACTION}@v0.1.0={}", action.display())]);
    act.args(["--local-repository", &format!("actions/cache@{cache}={PROJECT}/tests/mock/cache")]);
    for (name, value) in [
        ("GITHUB_API_URL", job.mock.api()),
        ("GITHUB_SERVER_URL", job.mock.origin()),
        ("GITHUB_REPOSITORY", "acme/shop".into()),
        ("MOCK_CACHE", home.join("store").display().to_string()),
    ] {
        act.args(["--env", &format!("{name}={value}")]);
    }
    let run = Run::of(&mut act);
    (run.status == 0, run.stdout + &run.stderr)
}

#[track_caller]
fn passes(job: &Job, workflow: &str, event: &str, payload: &Value) -> String {
    let (passed, log) = act(job, &example(workflow), event, payload, true);
    assert!(passed, "{log}");
    log
}

#[test]
#[ignore = "needs act"]
fn a_first_run_comments_and_a_second_updates_through_paging_and_faults() {
    let job = Job::of(40);
    for _ in 0..150 {
        job.mock.state().add_comment("talker", "Hello");
    }
    job.mock.fail(
        "GET",
        Answer::refusal(403, "You have exceeded a secondary rate limit").with("retry-after", "1"),
    );
    job.mock.fail("POST", Answer::refusal(502, "Bad gateway"));
    let log = passes(&job, "pull-request.yml", "pull_request", &job.pull());
    assert!(job.mock.comment().contains("Size M") && log.contains("Work in fn order"), "{log}");

    job.resize(120);
    job.mock.fail("GET", Answer::refusal(429, "Slow down").with("retry-after", "1"));
    job.mock.fail("PATCH", Answer::refusal(503, "Unavailable"));
    passes(&job, "pull-request.yml", "pull_request", &job.pull());
    assert!(job.mock.comment().contains("Size L") && job.mock.state().faults.is_empty());

    job.resize(40);
    job.mock.state().is_read_only = true;
    assert!(
        passes(&job, "pull-request.yml", "pull_request", &job.pull())
            .contains("the report is in the job summary")
    );
}

#[test]
#[ignore = "needs act"]
fn a_failed_gate_still_publishes() {
    let job = Job::of(401);
    let (passed, log) = act(&job, &example("gate.yml"), "pull_request", &job.pull(), true);
    assert!(
        !passed && log.contains("gate=failed") && log.contains("**Size XL: 401 logical lines**"),
        "{log}"
    );
    assert!(job.mock.comment().contains("where the limit is 400") && job.mock.state().labels == ["size/XL"]);
    job.mock.state().labels.push("large-change".into());
    passes(&job, "gate.yml", "pull_request", &job.pull());
}

#[test]
#[ignore = "needs act"]
fn the_fork_example_fetches_the_head_into_a_clone_of_one_commit() {
    let mut job = Job::of(40);
    job.check_out(&job.file_url(), "main", &[]);
    // act copies no empty folder, and git needs `refs`.
    job.git(&["branch", "main"]);
    passes(&job, "forks.yml", "pull_request_target", &job.pull());
    assert!(job.mock.comment().contains("Size M") && job.mock.state().labels == ["size/M"]);
}

#[test]
#[ignore = "needs act"]
fn the_monorepo_and_schedule_examples_run() {
    let job = Job::with(&[]);
    job.repo.write("api/main.rs", function("serve", 40)).write("web/main.rs", function("draw", 12)).commit();
    passes(&job, "monorepo.yml", "pull_request", &job.pull());
    job.mock.state().labels.sort();
    assert_eq!(job.mock.state().labels, ["api-size/M", "web-size/S"]);
    let log = passes(&job, "schedule.yml", "schedule", &json!({}));
    assert!(regex::Regex::new(r"Between \d+\.\d\d and \d+\.\d\d hours").unwrap().is_match(&log), "{log}");
}

/// Has the mock serve the binary as the release workflow packs it.
fn release(job: &Job, spoil: bool) {
    let dist = job.repo.home().join("dist");
    let mut pack = job.repo.command("bash");
    pack.current_dir(PROJECT)
        .arg(".github/action/pack.sh")
        .arg(binary_folder())
        .arg("x86_64-unknown-linux-musl")
        .arg(&dist);
    Run::of(&mut pack).ok();
    for name in [ARCHIVE.to_owned(), format!("{ARCHIVE}.sha256")] {
        let mut bytes = std::fs::read(dist.join(&name)).unwrap();
        bytes.extend((spoil && name == ARCHIVE).then_some(0));
        let path = format!("/{ACTION}/releases/download/v{}/{name}", env!("CARGO_PKG_VERSION"));
        job.mock.state().downloads.insert(path, bytes);
    }
}

#[test]
#[ignore = "needs act"]
#[cfg(target_arch = "x86_64")]
fn with_no_binary_on_path_a_release_is_downloaded() {
    let job = Job::of(40);
    release(&job, false);
    let (passed, log) = act(&job, &example("pull-request.yml"), "pull_request", &job.pull(), false);
    assert!(passed && !log.contains("Compiling") && job.mock.comment().contains("Size M"), "{log}");
}

#[test]
#[ignore = "needs act, and builds the binary"]
#[cfg(target_arch = "x86_64")]
fn a_release_with_a_wrong_checksum_gives_way_to_a_build_which_is_then_cached() {
    let job = Job::of(40);
    release(&job, true);
    // With the checks of a debug build on, the action's build can reuse the dependencies of these tests.
    let seed = [
        "mkdir -p \"$RUNNER_TEMP/cargo-see-estimate-target/release\"",
        &format!("cp -a '{}'/{{.fingerprint,build,deps}} \"$_\"", binary_folder().display()),
        "printf 'CARGO_PROFILE_RELEASE_%s=true\\n' DEBUG_ASSERTIONS OVERFLOW_CHECKS >>\"$GITHUB_ENV\"",
    ]
    .join(" && ");
    let text = std::fs::read_to_string(example("pull-request.yml")).unwrap();
    let workflow = job.repo.home().join("build.yml");
    std::fs::write(&workflow, text.replace("    steps:\n", &format!("    steps:\n      - run: {seed}\n")))
        .unwrap();
    for is_first in [true, false] {
        let (passed, log) = act(&job, &workflow, "pull_request", &job.pull(), false);
        assert!(passed && log.contains("does not match"), "{log}");
        assert_eq!(log.contains("Compiling"), is_first, "{log}");
    }
    assert!(job.mock.comment().contains("Size M"));
}
