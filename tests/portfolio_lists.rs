//! Lists of projects, and scans in shards.

use crate::common::{Run, Scratch};
use crate::portfolio_support::*;

#[test]
fn a_written_list_scans_as_the_folder_does() {
    let scratch = Scratch::new();
    scratch.repo("code/team/app", 20);
    ["code/=sum, \"x\"", "code/-x", "code/C# #1", "code/a:b"]
        .iter()
        .for_each(|path| scratch.folder(path, 10));
    scratch.run(&["portfolio", "code", "--write-list", "list.csv"]).ok();
    assert_eq!(scratch.scan(&["--list", "list.csv"], 0), scratch.scan(&["code"], 0));
    scratch.write("list.csv", scratch.read("list.csv").replace("team/app,,", "team/app,,main"));
    scratch.run(&["portfolio", "code", "--write-list", "list.csv"]).refused(&["list.csv", "exists"]);
}

#[test]
fn an_entry_overrides_the_user_who_overrides_the_project() {
    let scratch = Scratch::new();
    scratch.write("app/see-estimate.toml", "rate = 1\nhours_per_day = 5\ncontributors = 9").repo("app", 40);
    let list = "\u{feff}Our systems;;;;;\r\n\r\nRepo;Revision;Team;Contributors;Rate;ratings.pcap;Remark\r\n\
                app;HEAD~1;Core;2,5;30;High;old\r\n;;;;;;\r\n";
    scratch.write("list.csv", list);
    let flags = ["--rate", "20", "--hours-per-day", "6"];
    let report = scratch.scan(&[&["--list", "list.csv"], &flags[..]].concat(), 0);
    let single = "app --rev HEAD~1 --contributors 2.5 --rate 30 --hours-per-day 6 --rating pcap=high";
    assert_same(row(&report, "app"), &scratch.json(&single.split(' ').collect::<Vec<_>>()));
    assert_eq!(report["groups"][0]["name"], "Core");

    let run = scratch.run(&["portfolio", "--list", "list.csv", "--write-list", "again.csv"]);
    assert!(run.stderr.contains("not used: `Remark`"), "{}", run.stderr);
    assert_eq!(scratch.scan(&[&["--list", "again.csv"], &flags[..]].concat(), 0), report);
}

#[test]
fn a_workbook_is_a_list_too() {
    let scratch = Scratch::new();
    scratch.folder("app", 10);
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet()
        .write_row(0, 0, ["Path", "Team size"])
        .unwrap()
        .write(1, 0, "app")
        .unwrap()
        .write(1, 1, 3)
        .unwrap();
    book.save(scratch.root().join("list.xlsx")).unwrap();
    assert_eq!(row(&scratch.scan(&["--list", "list.xlsx"], 0), "app")["team"]["team_size"]["value"], 3.0);
}

#[test]
fn rows_with_one_name_are_told_apart() {
    let scratch = Scratch::new();
    ["a/app", "b/app"].iter().for_each(|path| scratch.repo(path, 10));
    scratch.write("list.csv", "path,rev\na/app,\nb/app,\na/app,HEAD~1\nb/app,\n");
    assert_eq!(
        names(&scratch.scan(&["--list", "list.csv"], 0)),
        ["a/app", "b/app", "app@HEAD~1", "b/app (4)"]
    );
}

#[test]
fn a_faulty_list_is_refused_by_row_and_column() {
    let scratch = Scratch::new();
    let refused = |list: &str, causes| {
        scratch.write("l.csv", list).run(&["portfolio", "--list", "l.csv"]).refused(causes)
    };
    refused("path,ai_assistance\n./a,0.5\n./b,7\n", &["row 3", "ai_assistance", "from 0 to 1"]);
    refused("# nothing\n", &["empty"]);
    let too_long: String = (0..=see_estimate::portfolio::MAX_PROJECTS).map(|n| format!("./p{n}\n")).collect();
    refused(&too_long, &["l.csv", "limit of 20000 projects"]);
}

/// Seven projects, of which one is a mirror of another and one is missing.
fn listed() -> Scratch {
    let scratch = Scratch::new();
    ["a", "b"].iter().for_each(|name| scratch.repo(name, 30));
    ["c", "d", "e"].iter().for_each(|name| scratch.folder(name, 17));
    scratch.git(&["clone", "-q", "--bare", "b", "mirror.git"]);
    scratch.write("list.txt", "a\nb\nmirror.git\nc\ngone\nd\ne\n");
    scratch
}

fn shard(scratch: &Scratch, slice: &str, file: &str, flags: &[&str]) {
    let args = [&["portfolio", "--list", "list.txt", "--shard", slice, "-o", file], flags].concat();
    let run = Run::of(scratch.binary().env("SEE_ESTIMATE_CACHE", scratch.home().join(file)).args(args));
    assert!(matches!(run.status, 0 | 3), "{}", run.stderr);
}

#[test]
fn shards_merge_to_the_same_bytes_on_any_number_of_threads() {
    let scratch = listed();
    let whole = |format, threads| {
        let args = ["portfolio", "--list", "list.txt", "--rate", "7", "--format", format];
        Run::of(scratch.binary().env("RAYON_NUM_THREADS", threads).args(args)).stdout
    };
    for count in [3, 8] {
        let files: Vec<_> = (1..=count).rev().map(|number| format!("{number}.json")).collect();
        for (number, file) in (1..=count).rev().zip(&files) {
            shard(&scratch, &format!("{number}/{count}"), file, &["--rate", "7"]);
        }
        for (format, threads) in [("json", "1"), ("text", "5"), ("csv", "2")] {
            let merged =
                Run::of(scratch.binary().args(["portfolio", "--format", format, "--merge"]).args(&files));
            assert_eq!((merged.status, merged.stdout), (3, whole(format, threads)));
        }
    }
}

#[test]
fn a_merge_refuses_missing_repeated_and_mismatched_shards() {
    let scratch = listed();
    let merge = |files: &[&str]| scratch.run(&[&["portfolio", "--merge", "1.json"], files].concat());
    shard(&scratch, "1/2", "1.json", &[]);
    shard(&scratch, "2/2", "2.json", &[]);
    shard(&scratch, "2/3", "third.json", &[]);
    shard(&scratch, "2/2", "dear.json", &["--rate", "9"]);
    merge(&[]).refused(&["missing: 2/2"]);
    merge(&["2.json", "2.json"]).refused(&["2/2 is repeated"]);
    merge(&["third.json"]).refused(&["mismatched", "numbers of shards"]);
    merge(&["dear.json"]).refused(&["mismatched", "settings"]);
    merge(&["2.json", "--rate", "9"]).refused(&["--rate"]);

    let text = std::fs::read_to_string(scratch.root().join("2.json")).unwrap();
    scratch
        .write("old.json", text.replace(env!("SEE_ESTIMATE_BUILD"), "0.0.1"))
        .write("cut.json", &text[..900]);
    merge(&["old.json"]).refused(&["mismatched", "versions"]);
    merge(&["cut.json"]).refused(&["cut.json", "not a whole shard"]);
    shard(scratch.write("list.txt", "b\na\nmirror.git\nc\ngone\nd\ne\n"), "2/2", "other.json", &[]);
    merge(&["other.json"]).refused(&["mismatched", "lists"]);
    scratch.run(&["portfolio", "--shard", "0/2"]).refused(&["from 1 to N"]);
}
