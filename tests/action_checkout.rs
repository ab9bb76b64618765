//! The action on each event, in real clones of one commit.

use crate::mock::TOKEN;
use crate::mock::job::{Job, function};
use serde_json::{Value, json};

/// A pull request of 40 lines whose base has gained `later` commits, and GitHub's test merge of it on `merge`.
fn diverged(later: usize) -> Job {
    let job = Job::with(&[("docs/guide.md", "Read this.\n"), ("src/old.rs", &function("old", 5))]);
    job.repo.write("src/old.rs", function("old", 8)).commit();
    job.resize(37);
    job.repo.git(&["checkout", "-q", "main"]);
    for number in 0..later {
        job.repo.write("src/other.rs", function("other", number + 2)).commit();
    }
    job.repo.git(&["checkout", "-q", "-b", "merge"]);
    job.repo.git(&["merge", "-q", "--no-ff", "-m", "Merge", "topic"]);
    job
}

fn push(job: &Job, branch: &str, before: &str) -> Value {
    json!({ "ref": format!("refs/heads/{branch}"), "before": before, "after": job.hash(branch), "repository": { "default_branch": "main" } })
}

#[test]
fn a_depth_one_clone_fetches_back_to_the_merge_base() {
    let mut job = diverged(25);
    job.check_out(&job.file_url(), "merge", &[]);
    assert_eq!(job.git(&["rev-list", "--count", "HEAD"]), "1");
    assert_eq!(job.run(&[]).exits(0).outputs["lines"], "40");
    assert_eq!(
        (job.git(&["rev-parse", "HEAD"]), job.git(&["status", "--short"])),
        (job.hash("merge"), String::new())
    );
}

#[test]
fn the_gate_is_that_of_the_base_branch_today() {
    let mut job = Job::of(40);
    let stale = job.pull();
    job.repo.git(&["checkout", "-q", "main"]);
    job.repo.write("see-estimate.toml", "diff.max_lines = 20\n").commit();
    job.repo.git(&["checkout", "-q", "-b", "merge"]);
    job.repo.git(&["merge", "-q", "-m", "Merge", "topic"]);
    job.check_out(&job.file_url(), "merge", &[]);
    job.on("pull_request", &stale, &[]).exits(1);
}

#[test]
fn a_forks_head_is_fetched_as_objects_only_with_a_token_that_is_not_kept() {
    let mut job = diverged(1);
    job.mock.state().repository = Some(job.repo.root().to_owned());
    job.check_out(&format!("{}/acme/shop", job.mock.origin()), "main", &[]);
    job.repo.git(&["config", "--global", "credential.helper", "store"]);
    let refused = job.on("pull_request_target", &job.pull(), &[("token", "")]);
    refused.run.refused(&["cannot fetch", "contents: read"]);

    assert_eq!(job.on("pull_request_target", &job.pull(), &[]).exits(0).outputs["lines"], "40");
    assert!(job.mock.comment().contains("src/order.rs") && !job.workspace.join("src/order.rs").exists());
    assert!(
        !job.git(&["config", "--list"]).contains(TOKEN) && !job.repo.home().join(".git-credentials").exists()
    );
}

#[test]
fn a_remote_on_another_origin_is_not_given_the_token() {
    let (mut job, other) = (diverged(1), crate::mock::Mock::start());
    other.state().repository = Some(job.repo.root().to_owned());
    job.check_out(&format!("{}/acme/shop", other.origin()), "merge", &[]);
    job.run(&[]).run.refused(&["cannot fetch"]);
    assert_eq!(other.count(""), 1, "git asks a second time only if it has a login to offer");
}

#[test]
fn a_filtered_clone_fetches_the_old_files() {
    let mut job = diverged(1);
    job.check_out(&job.file_url(), "merge", &["--filter=blob:none"]);
    assert_eq!(job.run(&[]).exits(0).outputs["lines"], "40");
}

#[test]
fn a_head_lost_to_a_force_push_gets_advice() {
    let mut job = diverged(1);
    job.check_out(&job.file_url(), "main", &[]);
    let mut payload = job.pull();
    payload["pull_request"]["head"]["sha"] = "1".repeat(40).into();
    let outcome = job.on("pull_request_target", &payload, &[]).exits(2);
    assert!(outcome.commands("error")[0].contains("If a force-push replaced either, re-run"));
}

#[test]
fn unrelated_histories_get_advice() {
    let mut job = Job::of(3);
    job.repo.git(&["checkout", "-q", "--orphan", "fresh"]);
    job.resize(4);
    job.repo.git(&["branch", "-M", "topic"]);
    job.check_out(&job.file_url(), "topic", &[]);
    job.run(&[]).run.refused(&["unrelated histories", "rebase"]);
}

#[test]
fn a_merge_queue_is_gated_and_honours_the_pull_requests_waiver() {
    let mut job = diverged(1);
    job.check_out(&job.file_url(), "merge", &[]);
    let head_ref = format!("refs/heads/gh-readonly-queue/main/pr-7-{}", job.hash("main"));
    let payload = json!({ "merge_group": { "base_sha": job.hash("main"), "head_sha": job.hash("merge"), "head_ref": head_ref } });
    assert_eq!(job.on("merge_group", &payload, &[("max-lines", "39")]).exits(1).outputs["lines"], "40");
    job.mock.state().labels.push("large-change".into());
    job.on("merge_group", &payload, &[("max-lines", "39")]).exits(0);
    assert_eq!(job.mock.count("POST"), 0);
}

#[test]
fn a_push_is_measured_from_the_tip_before_or_else_the_default_branch() {
    let mut job = diverged(1);
    job.check_out(&job.file_url(), "topic", &[]);
    let run = |before: &str| job.on("push", &push(&job, "topic", before), &[]).exits(0);
    assert_eq!(run(&"0".repeat(40)).outputs["lines"], "40");
    assert_eq!(run(&job.hash("topic~")).outputs["lines"], "37");
    let forced = run(&"1".repeat(40));
    assert!(forced.outputs["lines"] == "40" && forced.commands("warning")[0].contains("force-push"));

    let deletion = json!({ "before": job.hash("topic"), "after": "0".repeat(40), "deleted": true });
    assert!(job.on("push", &deletion, &[]).exits(0).outputs.is_empty());
}

#[test]
fn a_schedule_gives_the_whole_estimate_with_its_history() {
    let mut job = diverged(1);
    job.check_out(&job.file_url(), "topic", &[]);
    let outcome = job.on("schedule", &json!({}), &[]).exits(0);
    let report: Value = serde_json::from_slice(&std::fs::read(&outcome.outputs["report"]).unwrap()).unwrap();
    assert_eq!((outcome.outputs["lines"].as_str(), &report["history"]["commits"]), ("46", &json!(3)));
    assert!(outcome.summary.contains("hours"));
}
