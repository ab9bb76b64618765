//! What the action publishes on a pull request, against a mock of GitHub's API.

use crate::mock::job::{Job, function};
use crate::mock::{Answer, BOT, Fault, Mock, TOKEN};
use serde_json::json;

#[test]
fn a_first_run_comments_and_a_second_updates() {
    let job = Job::of(40);
    let first = job.run(&[]).exits(0);
    let comment = job.mock.comment();
    let order = [
        "Size M: 40 logical lines",
        "src/order.rs:1-40",
        "fn order",
        "hours (80% range",
        "does not time its author",
    ];
    assert!(order.map(|part| comment.find(part).unwrap()).is_sorted(), "{comment}");
    assert!(comment.contains(&format!(
        "{}/acme/shop/blob/{}/src/order.rs#L1-L40",
        job.mock.origin(),
        job.hash("topic")
    )));
    assert_eq!(
        first.commands("notice"),
        ["::notice file=src/order.rs,line=1,endLine=40,title=Work in fn order::100%25 of the work: 40 added"]
    );
    assert_eq!(
        ["size", "lines", "added", "deleted", "gate"].map(|name| &first.outputs[name]),
        ["M", "40", "40", "0", "none"]
    );
    assert!(std::fs::read_to_string(&first.outputs["report"]).unwrap().contains("\"added\": 40"));

    job.resize(3);
    job.run(&[]).exits(0);
    assert!(job.mock.comment().contains("Size XS: 3 logical lines"));
    job.run(&[]).exits(0);
    assert_eq!((job.mock.count("POST"), job.mock.count("PATCH")), (1, 1));
}

#[test]
fn its_comment_is_found_on_a_later_page_and_a_pasted_marker_is_not_taken_for_it() {
    let job = Job::of(40);
    job.run(&[]);
    let body = job.mock.comment();
    let mut state = job.mock.state();
    state.comments.clear();
    for (login, text) in
        [("paster", &*body)].into_iter().chain([("talker", "Hello"); 230]).chain([(BOT, &*body)])
    {
        state.add_comment(login, text);
    }
    drop(state);
    job.resize(120);
    job.run(&[]).exits(0);
    assert!(job.mock.comment().contains("Size L"));
    assert_eq!(job.mock.comments_by("paster"), [body]);
}

#[test]
fn a_persons_token_keeps_one_comment_too() {
    let job = Job::of(40);
    job.mock.state().person = Some("maintainer".into());
    job.run(&[]);
    job.resize(120);
    job.run(&[]);
    assert!(matches!(&job.mock.comments_by("maintainer")[..], [only] if only.contains("Size L")));
}

#[test]
fn it_is_silent_on_small_changes_drafts_and_bots() {
    let job = Job::of(9);
    assert!(job.run(&[]).exits(0).summary.contains("Size XS"));
    job.resize(40);
    for (key, value) in
        [("draft", json!(true)), ("user", json!({ "login": "dependabot[bot]", "type": "Bot" }))]
    {
        let mut payload = job.pull();
        payload["pull_request"][key] = value;
        job.on("pull_request", &payload, &[]).exits(0);
    }
    job.run(&[("comment", "false")]).exits(0);
    job.run(&[("comment-from", "l")]).exits(0);
    assert_eq!(job.mock.count("POST"), 0);
}

#[test]
fn hours_can_be_hidden() {
    let job = Job::of(40);
    let outcome = job.run(&[("show-hours", "false"), ("max-hours", "0.1")]).exits(1);
    for text in [&job.mock.comment(), &outcome.summary, &outcome.run.stdout] {
        assert!(text.contains("more effort than the limit") && !text.contains("hours"), "{text}");
    }
}

#[test]
fn a_size_label_replaces_stale_ones_only() {
    let job = Job::of(40);
    job.mock.state().labels = ["size/XL", "bug", "size/matters", "size/s"].map(String::from).into();
    job.run(&[("labels", "true")]).exits(0);
    assert_eq!(job.mock.state().labels, ["bug", "size/matters", "size/M"]);
}

#[test]
fn a_failed_gate_still_publishes_and_a_label_waives_it() {
    let job = Job::of(40);
    assert_eq!(job.run(&[("max-lines", "40")]).exits(0).outputs["gate"], "passed");
    let failed = job.run(&[("max-lines", "39")]).exits(1);
    assert_eq!(failed.outputs["gate"], "failed");
    for text in [&job.mock.comment(), &failed.summary, failed.commands("error")[0]] {
        assert!(
            text.contains(
                "40 logical lines, where the limit is 39. Split it, or add the label “large-change”"
            ),
            "{text}"
        );
    }
    job.mock.state().labels.push("Large-Change".into());
    assert_eq!(job.run(&[("max-lines", "39")]).exits(0).outputs["gate"], "waived");
}

#[test]
fn a_pull_request_cannot_relax_its_own_gate() {
    let job = Job::with(&[("see-estimate.toml", "[diff]\nmax_lines = 20\n")]);
    job.repo.write("see-estimate.toml", "exclude = ['src']\n[diff]\nmax_lines = 999\n");
    job.repo.write(".gitattributes", "*.rs linguist-generated\n");
    job.resize(40);
    job.mock.state().labels.push("bug".into());
    let outcome = job.run(&[("max-lines", "999"), ("waiver-label", "bug")]).exits(1);
    // The function, and the two lines of settings.
    assert_eq!(outcome.outputs["lines"], "42");
}

#[test]
fn a_forks_read_only_token_warns_and_succeeds() {
    let job = Job::of(40);
    job.mock.state().is_read_only = true;
    let outcome = job.run(&[("labels", "true")]).exits(0);
    assert!(
        matches!(outcome.commands("warning")[..], [only] if only.contains("read-only on pull requests from forks"))
    );
    assert!(outcome.summary.contains("Size M"));
}

#[test]
fn rate_limits_and_server_errors_are_retried() {
    let job = Job::of(40);
    let spent = Answer::refusal(403, "API rate limit exceeded")
        .with("x-ratelimit-remaining", "0")
        .with("x-ratelimit-reset", "1");
    job.mock.fail("GET", spent);
    job.mock.fail("GET", Answer::refusal(503, "Unavailable"));
    job.mock.fail("POST", Answer::refusal(429, "Slow down").with("retry-after", "0"));
    job.mock.fail("POST", Answer::refusal(500, "Oops"));
    assert!(job.run(&[]).exits(0).commands("warning").is_empty());
    assert!(job.mock.comment().contains("Size M"));
}

#[test]
fn a_comment_that_landed_behind_an_error_is_not_posted_again() {
    let job = Job::of(40);
    job.mock.state().faults.push_back(Fault {
        method: "POST",
        answer: Answer::refusal(502, "Bad gateway"),
        takes_effect: true,
    });
    job.run(&[]).exits(0);
    assert_eq!((job.mock.comments_by(BOT).len(), job.mock.count("POST")), (1, 1));
}

#[test]
fn retries_are_bounded_and_no_comment_is_posted_blind() {
    let job = Job::of(40);
    for _ in 0..9 {
        job.mock
            .fail("GET", Answer::refusal(429, &format!("Too many from {TOKEN}")).with("retry-after", "0"));
    }
    assert!(job.run(&[]).exits(0).commands("warning")[0].contains("429"));
    assert_eq!((job.mock.count("GET"), job.mock.count("POST")), (4, 0));

    job.mock.state().faults.clear();
    job.mock.fail("GET", Answer::refusal(429, "Later").with("retry-after", "3600"));
    assert!(job.run(&[]).exits(0).commands("warning")[0].contains("lifts in 3600 s"));
}

#[test]
fn no_request_follows_a_link_or_redirect_to_another_origin() {
    let (job, other) = (Job::of(40), Mock::start());
    job.mock.fail(
        "GET",
        Answer::json(200, json!([])).with("Link", &format!("<{}/next>; rel=\"next\"", other.api())),
    );
    job.mock.fail("GET", Answer::refusal(307, "Moved").with("Location", &other.api()));
    for _ in 0..2 {
        assert!(job.run(&[]).exits(0).commands("warning")[0].contains("another origin"));
    }
    assert_eq!(other.count(""), 0);
}

#[cfg(unix)]
#[test]
fn names_stay_text() {
    let job = Job::with(&[]);
    job.repo.write("src/a,b\n::error::x ##[group]<img>@all|$(id).rs", function("odd", 40)).commit();
    let outcome = job.run(&[]).exits(0);
    let (commands, log): (Vec<_>, Vec<_>) =
        outcome.run.stdout.lines().partition(|line| line.trim_start().starts_with("::"));
    assert!(
        matches!(commands[..], [only] if only.starts_with("::notice file=src/a%2Cb%0A%3A%3Aerror%3A%3Ax "))
    );
    assert!(!log.concat().contains("##["));
    for markdown in [job.mock.comment(), outcome.summary] {
        assert!(
            !markdown.contains("<img") && !markdown.contains("@all") && markdown.contains("&lt;img&gt;"),
            "{markdown}"
        );
    }
}

#[test]
fn five_thousand_files_stay_within_the_limits() {
    let job = Job::with(&[]);
    let folder = "_".repeat(60);
    for number in 0..5000 {
        job.repo.write(&format!("src/{folder}/{folder}/f{number}.py"), format!("run({number})\n"));
    }
    job.repo.commit();
    let outcome = job.run(&[("annotations", "10")]).exits(0);
    assert_eq!((outcome.outputs["added"].as_str(), outcome.commands("notice").len()), ("5000", 10));
    assert!(job.mock.comment().len() < 65_536 && outcome.summary.len() < 1 << 20);
    assert!(job.mock.count("") < 10);
}

#[test]
fn each_project_of_a_monorepo_has_its_own_comment() {
    let job = Job::with(&[]);
    job.repo.write("api/main.rs", function("serve", 40)).write("web/main.rs", function("draw", 12)).commit();
    for folder in ["api", "web", "api"] {
        let outcome = job.run(&[("working-directory", folder)]).exits(0);
        assert!(outcome.commands("notice")[0].contains(&format!("file={folder}/main.rs,")));
    }
    let [api, web] = job.mock.comments_by(BOT).try_into().unwrap();
    assert!(api.contains("40 logical lines in api") && web.contains("12 logical lines in web"));
}

#[test]
fn a_bad_input_or_payload_is_named() {
    let job = Job::of(3);
    job.run(&[("max-lines", "lots")]).run.refused(&["`max-lines`", "`lots`"]);
    job.run(&[("annotations", "11")]).run.refused(&["`annotations`", "0 to 10"]);
    let mut payload = job.pull();
    payload["pull_request"]["head"]["sha"] = "--all".into();
    job.on("pull_request", &payload, &[]).run.refused(&["pull_request.head.sha"]);
}
