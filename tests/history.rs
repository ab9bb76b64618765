//! People, days and attributes from git, on histories small enough to work out by hand.

use crate::common::{Run, Scratch};
use serde_json::{Value, json};

const ONE: &str = "Dev One <one@example.com>";
const TWO: &str = "Dev Two <two@example.com>";
const CLAUDE: &str = "Claude <noreply@anthropic.com>";

fn program(statements: usize) -> String {
    (0..statements).map(|n| format!("value_{n} = compute(previous, {n})\nprint(value_{n})\n")).collect()
}

/// Changes a file in `folder`, and commits it at noon on `date`.
fn work(repo: &Scratch, folder: &str, author: &str, date: &str, message: &str) {
    let path = format!("{folder}/main.py");
    let before = std::fs::read_to_string(repo.root().join(&path)).unwrap_or_default();
    repo.write(&path, format!("{before}step(\"{folder} {date}\")\n"));
    repo.commit_as(author, &format!("{date}T12:00:00Z"), message);
}

fn sources(estimate: &Value) -> [&Value; 2] {
    ["contributors", "age_years"].map(|name| &estimate["team"][name]["source"])
}

/// Two people in January 2020 and one in January 2022: four person-days.
fn two_years() -> Scratch {
    let repo = Scratch::repository();
    work(&repo, "app", ONE, "2020-01-01", "Begin");
    work(&repo, "app", "Dev One <laptop@example.com>", "2020-01-01", "The same name");
    work(&repo, "app", "d1 <ONE@example.com>", "2020-01-02", "The same address");
    work(&repo, "lib", TWO, "2020-01-02", "Another person");
    work(&repo, "app", ONE, "2022-01-01", "Return");
    repo
}

#[test]
fn aliases_are_one_person_and_bots_and_merges_are_nobody() {
    let repo = two_years();
    repo.git(&["checkout", "-qb", "update"]);
    work(&repo, "app", "dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>", "2023-01-01", "Bump");
    repo.git(&["checkout", "-q", "main"]);
    repo.git(&["merge", "-q", "--no-ff", "update", "-m", "Merge"]);
    let estimate = repo.json(&[]);
    assert_eq!([&estimate["history"]["person_days"], &estimate["history"]["people"]], [4, 2]);
    assert_eq!(estimate["team"]["contributors"], json!({"value": 1.5, "source": "history"}));
    assert_eq!(estimate["team"]["age_years"]["value"], 731.0 / 365.25);
    assert_eq!(estimate["history"]["top_person_share"], 0.75);
}

#[test]
fn a_day_is_the_authors_own() {
    let repo = Scratch::repository();
    // One UTC day, but two days where the author lives.
    for time in ["2020-01-01T23:00:00+09:00", "2020-01-02T01:00:00+09:00"] {
        repo.write("main.py", format!("print('{time}')\n")).commit_as(ONE, time, "Work");
    }
    assert_eq!(repo.json(&[])["history"]["person_days"], 2);
}

#[test]
fn the_mailmap_joins_people_even_after_a_cached_run() {
    let repo = two_years();
    assert_eq!(repo.json(&[])["history"]["person_days"], 4);
    repo.write(".mailmap", format!("{ONE} {TWO}\n"));
    assert_eq!(repo.json(&[])["history"]["person_days"], 3);
}

#[test]
fn a_damaged_cache_changes_nothing() {
    let repo = two_years();
    let first = repo.run(&[]).ok();
    for entry in std::fs::read_dir(repo.home().join("cache/history")).unwrap() {
        let path = entry.unwrap().path();
        let mut bytes = std::fs::read(&path).unwrap();
        let digit = bytes.windows(15).position(|text| text == b"\"person_days\":4").unwrap() + 14;
        bytes[digit] = b'9';
        std::fs::write(path, bytes).unwrap();
    }
    assert_eq!(repo.run(&[]).ok(), first);
}

/// The histories of `places` with the cache as it is, after checking that an empty cache gives the same reports.
#[track_caller]
fn histories<const N: usize>(repo: &Scratch, places: [&str; N]) -> [Value; N] {
    places.map(|place| {
        let [cached, fresh] = [repo.home().join("cache"), "/dev/null/none".into()].map(|cache| {
            let run =
                Run::of(repo.binary().env("SEE_ESTIMATE_CACHE", cache).args([place, "--format", "json"]));
            (run.status, run.stdout)
        });
        assert!(cached == fresh, "{place}");
        serde_json::from_str::<Value>(&cached.1).unwrap()["history"].take()
    })
}

#[track_caller]
fn days<const N: usize>(repo: &Scratch, places: [&str; N]) -> [Value; N] {
    histories(repo, places).map(|history| history["person_days"].clone())
}

#[test]
fn a_table_of_commits_that_is_cut_flipped_or_swapped_changes_nothing() {
    let repo = two_years();
    repo.write("app/de.po", "msgid \"\"\n").commit_as(TWO, "2022-02-01T12:00:00Z", "Translate");
    assert_eq!(days(&repo, [".", "app", "lib"]), [4, 3, 1]);
    let files =
        std::fs::read_dir(repo.home().join("cache/commits")).unwrap().map(|file| file.unwrap().path());
    let files: Vec<_> = files.map(|path| (std::fs::read(&path).unwrap(), path)).collect();
    assert!(files.len() >= 3);
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..6 {
        for (index, (whole, path)) in files.iter().enumerate() {
            let (mut bytes, at) = (whole.clone(), random.usize(..whole.len()));
            match round {
                0 => bytes.clear(),
                1 => bytes.truncate(at),
                2 => bytes.clone_from(&files[(index + 1) % files.len()].0),
                _ => bytes[at] ^= 1 << random.u8(..8),
            }
            std::fs::write(path, bytes).unwrap();
        }
        std::fs::remove_dir_all(repo.home().join("cache/history")).unwrap();
        let days = [".", "app", "lib"].map(|place| repo.json(&[place])["history"]["person_days"].take());
        assert_eq!(days, [4, 3, 1], "round {round}");
    }
}

#[test]
fn new_commits_are_read_without_the_old() {
    let repo = two_years();
    assert_eq!(days(&repo, [".", "lib"]), [4, 1]);
    work(&repo, "lib", TWO, "2022-02-01", "More");
    // Neither the commit nor its tree is among the opening ones, which are counted.
    for object in ["HEAD~1^{tree}", "HEAD~1"] {
        std::fs::remove_file(repo.object_file(object)).unwrap();
    }
    assert_eq!([".", "lib"].map(|place| repo.json(&[place])["history"]["person_days"].take()), [5, 2]);
}

#[test]
fn a_rewritten_or_replaced_history_is_read_as_it_is_now() {
    let repo = two_years();
    repo.git(&["tag", "dropped"]);
    assert_eq!(days(&repo, [".", "app"]), [4, 3]);
    repo.git(&["reset", "-q", "--hard", "HEAD~2"]);
    work(&repo, "app", ONE, "2020-01-02", "Instead");
    assert_eq!(days(&repo, [".", "app"]), [2, 2]);
    repo.run(&["trend", "--by", "tag"]).refused(&["on other branches"]);

    repo.git(&["replace", "--graft", "HEAD~1"]);
    assert_eq!(days(&repo, [".", "app"]), [1, 1]);
    repo.git(&[
        "replace",
        "-f",
        "--graft",
        "HEAD~1",
        &repo.git(&["--no-replace-objects", "rev-parse", "HEAD~3"]),
    ]);
    assert_eq!(histories(&repo, ["."])[0]["commits"], 3);
    repo.git(&["replace", "-d", &repo.git(&["rev-parse", "HEAD~1"])]);
    assert_eq!(histories(&repo, ["."])[0]["commits"], 4);
}

#[test]
fn a_deepened_clone_has_all_its_commits() {
    let repo = two_years();
    repo.git(&["clone", "-q", "--depth=2", "--no-local", ".", "../copy"]);
    for deeper in ["--deepen=1", "--unshallow"] {
        // A portfolio reads what there is of a shallow clone, to find duplicates.
        repo.run(&["portfolio", "../copy"]).ok();
        assert_eq!(days(&repo, ["../copy"]), [Value::Null]);
        repo.git(&["-C", "../copy", "fetch", "-q", deeper]);
    }
    assert_eq!(days(&repo, ["../copy", "../copy/app"]), [4, 3]);
}

#[test]
fn a_partial_clone_has_as_much_history_as_it_shows() {
    let repo = two_years();
    repo.git(&["config", "uploadpack.allowFilter", "true"]);
    let url = format!("file://{}", repo.root().display());
    for (filter, of_folder) in [("blob:none", json!(3)), ("tree:0", Value::Null)] {
        let _ = std::fs::remove_dir_all(repo.home().join("copy"));
        repo.git(&["clone", "-q", &format!("--filter={filter}"), &url, "../copy"]);
        assert_eq!(days(&repo, ["../copy", "../copy/app"]), [json!(4), of_folder]);
        repo.run(&["../copy"]).ok();
    }
    assert!(repo.run(&["../copy/app"]).ok().contains("--filter=blob:none"));
}

#[test]
fn a_folder_has_only_its_own_commits() {
    let history = &two_years().json(&["lib"])["history"];
    assert_eq!([&history["person_days"], &history["people"]], [1, 1]);
    assert_eq!(history["first_commit"], "2020-01-02");
}

#[test]
fn a_revision_has_only_its_own_past() {
    assert_eq!(two_years().json(&["--rev", "HEAD~1"])["history"]["person_days"], 3);
}

#[test]
fn a_bare_copy_gives_the_same_estimate() {
    let repo = two_years();
    repo.git(&["clone", "-q", "--bare", ".", "../project.git"]);
    assert_eq!(repo.json(&["../project.git"]), repo.json(&[]));
}

#[test]
fn a_shallow_clone_has_an_unknown_team_and_a_wider_range() {
    let repo = two_years();
    repo.git(&["clone", "-q", "--depth=1", "--no-local", ".", "../shallow"]);
    let (whole, shallow) = (repo.json(&[]), repo.json(&["../shallow"]));
    let width = |estimate: &Value| {
        let days = &estimate["effort"]["person_days"];
        days["high"].as_f64().unwrap() / days["low"].as_f64().unwrap()
    };
    assert_eq!(sources(&shallow), ["unknown", "unknown"]);
    assert!(shallow["history"].is_null() && width(&shallow) > width(&whole));
    let report = repo.run(&["../shallow"]).ok();
    assert!(report.contains("shallow clone") && report.contains("--contributors"), "{report}");
}

#[test]
fn flags_override_history() {
    let estimate = two_years().json(&["--contributors", "7"]);
    assert_eq!(sources(&estimate), ["given", "history"]);
    assert_eq!(estimate["team"]["contributors"]["value"], 7.0);
}

#[test]
fn an_import_is_no_history_even_after_a_readme() {
    let repo = Scratch::repository();
    repo.write("README.md", "# Project\n").commit_as(ONE, "2019-12-01T12:00:00Z", "Begin");
    repo.write("app/old.py", program(3000)).commit();
    work(&repo, "app", ONE, "2020-06-01", "Fix");
    let estimate = repo.json(&[]);
    assert_eq!((&estimate["history"], &estimate["no_history"]), (&Value::Null, &json!("import")));
}

#[test]
fn an_agents_large_first_commit_is_no_import_and_has_an_operator() {
    let repo = Scratch::repository();
    repo.write("app/new.py", program(3000));
    for date in ["2026-01-01T12:00:00Z", "2026-01-02T12:00:00Z"] {
        repo.commit_as(CLAUDE, date, "Build it");
    }
    let estimate = repo.json(&[]);
    assert_eq!([&estimate["history"]["person_days"], &estimate["history"]["people"]], [2, 1]);
    assert_eq!(estimate["team"]["ai_assistance"], json!({"value": 1.0, "source": "history"}));
}

#[test]
fn an_agents_commit_counts_for_the_person_beside_it() {
    let repo = Scratch::repository();
    work(&repo, "app", ONE, "2026-01-01", "By hand");
    work(&repo, "app", CLAUDE, "2026-01-01", &format!("By an agent\n\nCo-authored-by: {ONE}"));
    let history = &repo.json(&[])["history"];
    assert_eq!([&history["person_days"], &history["agent_commits"]], [1, 1]);
}

#[test]
fn an_old_project_with_a_new_agent_file_was_not_built_by_agents() {
    let repo = Scratch::repository();
    for year in 2005..2022 {
        work(&repo, "app", ONE, &format!("{year}-01-01"), "Work");
    }
    repo.write("CLAUDE.md", "Run the tests.\n");
    work(&repo, "app", ONE, "2026-01-01", &format!("Add instructions\n\nCo-Authored-By: {CLAUDE}"));
    assert!(repo.json(&[])["team"]["ai_assistance"]["value"].as_f64().unwrap() < 0.06);
}

#[test]
fn an_unset_clock_adds_no_age() {
    let repo = two_years();
    repo.write("app/more.py", "print(1)\n").git(&["add", "-A"]);
    let mut commit = repo.command("git");
    commit
        .env("GIT_COMMITTER_DATE", "2021-01-01T12:00:00Z")
        .args(["commit", "-qm", "Work", "--date", "@1 +0000"]);
    Run::of(&mut commit).ok();
    assert_eq!(repo.json(&[])["history"]["first_commit"], "2020-01-01");
}

#[test]
fn a_clock_set_far_ahead_adds_no_age() {
    let repo = two_years();
    work(&repo, "app", ONE, "2096-01-01", "Work");
    assert_eq!(repo.json(&[])["history"]["last_commit"], "2022-01-01");
}

#[test]
fn a_missing_commit_is_named_and_the_code_is_still_estimated() {
    let repo = two_years();
    let lost = repo.git(&["rev-parse", "HEAD~2"]);
    std::fs::remove_file(repo.root().join(".git/objects").join(&lost[..2]).join(&lost[2..])).unwrap();
    let run = repo.run(&[]);
    assert_eq!(run.status, 3);
    assert!(run.stdout.contains("Effort to date") && run.stderr.contains(&lost), "{}", run.stderr);
}

#[test]
fn an_agent_file_does_not_excuse_the_import_of_older_code() {
    let repo = Scratch::repository();
    repo.write("app/old.py", program(600)).write("LICENSE", "Copyright 2014 The authors\n");
    repo.commit_as(ONE, "2026-06-01T12:00:00Z", "Move to git");
    repo.write("AGENTS.md", "Run the tests.\n").commit_as(ONE, "2026-06-20T12:00:00Z", "Add instructions");
    assert_eq!(repo.json(&[])["no_history"], "import");
}

/// People, person-days and commits.
fn totals(repo: &Scratch, place: &str) -> [u64; 3] {
    let [history] = histories(repo, [place]);
    ["people", "person_days", "commits"].map(|key| history[key].as_u64().unwrap())
}

#[test]
fn a_folders_history_follows_it_across_moves_and_branches() {
    let repo = two_years();
    repo.git(&["checkout", "-qb", "late"]);
    work(&repo, "app", TWO, "2022-01-15", "On a branch, in the old place");
    repo.git(&["checkout", "-q", "main"]);
    repo.git(&["mv", "app", "core"]);
    repo.commit_as(ONE, "2022-02-01T12:00:00Z", "Rename");
    assert_eq!(totals(&repo, "core"), [1, 4, 5]);
    repo.git(&["merge", "-q", "late", "-m", "Merge"]);
    assert_eq!(totals(&repo, "core"), [2, 5, 6]);

    // A move that edits the files, and a new folder with the old name.
    repo.write("services/.keep", "").git(&["mv", "core", "services/api"]);
    work(&repo, "services/api", ONE, "2022-03-01", "Move again");
    work(&repo, "app", TWO, "2022-04-01", "Something else");
    assert_eq!(totals(&repo, "services/api"), [2, 6, 7]);
    assert_eq!(repo.json(&["services/api"])["history"]["first_commit"], "2020-01-01");
    assert_eq!(totals(&repo, "lib"), [1, 1, 1]);
}

#[test]
fn files_that_move_out_of_a_folder_take_only_their_own_history() {
    let repo = two_years();
    repo.write("server/.keep", "").git(&["mv", "app", "server/app"]);
    repo.commit_as(ONE, "2022-02-01T12:00:00Z", "Move a part of the top");
    assert_eq!(totals(&repo, "server"), [1, 4, 5]);
}

#[test]
fn a_copy_has_no_history_but_a_merged_subtree_has_its_own() {
    let repo = two_years();
    repo.write("copy/main.py", repo.read("app/main.py")).commit_as(ONE, "2022-02-01T12:00:00Z", "Copy");
    assert_eq!(repo.json(&["copy"])["no_history"], "import");

    let other = Scratch::repository();
    for date in ["2019-01-01", "2019-01-02"] {
        work(&other, "src", TWO, date, "Elsewhere");
    }
    repo.git(&["fetch", "-q", other.root().to_str().unwrap(), "main"]);
    repo.git(&["merge", "-q", "-s", "ours", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD"]);
    repo.git(&["read-tree", "--prefix=other/", "-u", "FETCH_HEAD"]);
    repo.commit_as(ONE, "2022-03-01T12:00:00Z", "Take it in");
    assert_eq!(totals(&repo, "other"), [1, 2, 2]);
}

#[test]
fn human_co_authors_work_on_the_day_of_the_commit() {
    let repo = Scratch::repository();
    let trailers = format!("Co-authored-by: {TWO}\nCo-authored-by: {ONE}\nCo-authored-by: {CLAUDE}");
    work(&repo, "app", ONE, "2026-01-01", &format!("Pair\n\n{trailers}"));
    work(&repo, "app", ONE, "2026-01-02", "Parse\n\nCo-authored-by: lines are now read");
    work(
        &repo,
        "app",
        ONE,
        "2026-01-03",
        "Review\n\nCo-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>",
    );
    work(
        &repo,
        "app",
        "renovate[bot] <r@example.com>",
        "2026-01-04",
        &format!("Bump\n\nCo-authored-by: {TWO}"),
    );
    assert_eq!(totals(&repo, "."), [2, 4, 3]);
    assert_eq!(repo.json(&[])["history"]["agent_commits"], 1);
}

#[test]
fn a_bot_is_judged_after_the_mailmap_and_by_its_aliases() {
    let repo = two_years();
    work(&repo, "app", "upkeep <tidy@example.com>", "2022-02-01", "Format");
    work(&repo, "app", "Release Bot <releases@example.com>", "2022-02-02", "By hand, on the builder");
    work(&repo, "app", "docsbot <docs@example.com>", "2022-02-03", "Publish");
    work(&repo, "app", "twobot <two@example.com>", "2022-02-04", "Under a nickname");
    repo.write(".mailmap", format!("tidy[bot] <tidy@example.com>\n{ONE} <releases@example.com>\n"));
    assert_eq!(totals(&repo, "."), [2, 6, 7]);
}

#[test]
fn the_settings_leave_out_an_author_under_every_alias() {
    let repo = two_years();
    work(&repo, "app", ONE, "2022-02-01", &format!("Pair\n\nCo-authored-by: {TWO}"));
    assert_eq!(totals(&repo, "."), [2, 6, 6]);
    for pattern in ["dev one", "LAPTOP@*", ONE] {
        repo.write("see-estimate.toml", format!("exclude_authors = ['{pattern}']\n"));
        assert_eq!(totals(&repo, "."), [1, 2, 2], "{pattern}");
    }
    let trend = repo.json(&["trend", "--settings", "see-estimate.toml"]);
    assert_eq!(trend["points"][2]["history"]["person_days"], 2);
}

#[test]
fn a_commit_that_only_translates_is_no_development() {
    let repo = two_years();
    let translate = |path: &str, author: &str, date: &str| {
        repo.write(path, format!("{{\"date\": \"{date}\"}}\n")).commit_as(
            author,
            &format!("{date}T12:00:00Z"),
            "Text",
        );
    };
    translate("app/locales/en.json", ONE, "2022-02-01");
    translate("app/locales/de.json", "Dora Dritte <dora@example.com>", "2022-02-02");
    translate("po/fr.po", "Fay Quatre <fay@example.com>", "2022-02-03");
    repo.write("app/more.py", "print(1)\n");
    translate("po/fr.po", TWO, "2022-02-04");
    assert_eq!([totals(&repo, "."), totals(&repo, "app")], [[2, 6, 7], [2, 5, 6]]);
    repo.git(&["rm", "-rq", "po", "app/locales"]);
    repo.commit_as(ONE, "2022-02-01T12:00:00Z", "Keep the translations elsewhere");
    assert_eq!(totals(&repo, "."), [2, 6, 8]);
}

#[test]
fn a_file_does_not_take_its_folders_team() {
    let repo = two_years();
    assert_eq!(repo.json(&["app"])["history"]["person_days"], 3);
    assert_eq!(sources(&repo.json(&["app/main.py"])), ["unknown", "unknown"]);
}
