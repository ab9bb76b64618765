//! Input past each limit of docs/limits.md, under caps on memory and processor time.
#![cfg(unix)]

use crate::common::{Run, Scratch};
use rust_xlsxwriter::Workbook;
use std::io::{Cursor, Write};

/// The caps are far above what a refusal needs, and far below what reading the input whole would.
fn capped(project: &Scratch, line: &str) -> Run {
    let memory = if cfg!(target_os = "linux") { "ulimit -v 1500000" } else { ":" };
    let mut command = project.binary_after(&format!("{memory}; ulimit -t 60"));
    // Each thread reserves address space.
    Run::of(command.env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "2").args(line.split_whitespace()))
}

/// Makes the file this long, without taking the room.
fn stretch(project: &Scratch, path: &str, mebibytes: u64) {
    let file = std::fs::File::options().write(true).open(project.root().join(path)).unwrap();
    file.set_len((mebibytes << 20) + 1).unwrap();
}

fn project() -> Scratch {
    let project = Scratch::repository();
    project.write("a.py", "x = 1\n").commit();
    project
}

#[test]
fn a_source_file_that_is_too_large_is_named_and_a_binary_one_is_not() {
    let project = project();
    project.write("huge.py", "x = 1\n".repeat(10_000)).write("binary", [0; 64]);
    ["huge.py", "binary"].iter().for_each(|path| stretch(&project, path, 256));
    assert!(!capped(&project, "count").stderr.contains("binary"));
    for line in ["", "count", "diff --base HEAD"] {
        capped(&project, line).ended(3, &["huge.py", "limit of 256 MiB"]);
    }
}

#[test]
fn a_named_file_that_is_too_large_or_endless_is_refused() {
    let project = project();
    for (line, limit) in [
        ("--settings", 4),
        ("evaluate", 64),
        ("calibrate effort", 64),
        ("portfolio --list", 64),
        ("--calibration", 256),
        ("--ratios", 256),
        ("portfolio --merge", 256),
    ] {
        stretch(project.write("../big", ""), "../big", limit);
        for path in ["../big", "/dev/zero"] {
            capped(&project, &format!("{line} {path}")).refused(&[path, &format!("limit of {limit} MiB")]);
        }
    }
}

#[test]
fn a_projects_rules_that_are_too_large_are_named() {
    let project = project();
    stretch(project.write("new.py", "y = 1\n").write(".gitignore", "new.py\n"), ".gitignore", 4);
    capped(&project, "count").ended(0, &[".gitignore", "limit of 4 MiB"]);
    stretch(project.write("see-estimate.toml", ""), "see-estimate.toml", 4);
    capped(&project, "count").refused(&["see-estimate.toml", "limit of 4 MiB"]);
}

#[test]
fn folders_that_lie_too_deep_are_named() {
    let project = project();
    project.write(&format!("{}b.py", "d/".repeat(128)), "b = 1\n").commit();
    assert!(capped(&project, "count --by-file").ok().contains("b.py"));
    project.write(&format!("{}c.py", "d/".repeat(129)), "c = 1\n").commit();
    for line in ["count --by-file", "count --by-file --rev HEAD"] {
        assert!(!capped(&project, line).ended(3, &["limit of 128 folders"]).contains("c.py"));
    }
}

#[test]
fn a_commit_that_spells_a_trillion_files_is_refused() {
    let project = project();
    let mut tree = project.git(&["rev-parse", "HEAD:a.py"]);
    for kind in ["120000 blob", "040000 tree", "040000 tree", "040000 tree"] {
        let entries: String = (0..1000).map(|name| format!("{kind} {tree}\t{name}\n")).collect();
        let entries =
            std::fs::File::open(project.write("../entries", entries).home().join("entries")).unwrap();
        tree = Run::of(project.command("git").arg("mktree").stdin(entries)).ok().trim().into();
    }
    project.git(&["update-ref", "HEAD", &project.git(&["commit-tree", "-p", "HEAD", "-m", "Many", &tree])]);
    capped(&project, "count --rev HEAD").refused(&["limit of 10000000 files"]);
    capped(&project, "diff --base HEAD~ --head HEAD").refused(&["limit of 1000000 paths"]);
    // With no index, the commit would stand in for it.
    std::fs::remove_file(project.root().join(".git/index")).unwrap();
    assert!(capped(&project, "count --by-file").ok().contains("a.py"));
}

#[test]
fn deep_toml_and_json_are_refused_in_a_few_lines() {
    let project = project();
    let deep = "[".repeat(100_000);
    project.write("../deep.toml", format!("exclude = {deep}"));
    let calibration = include_str!("released/calibrate_version_1.json").replacen('[', &deep, 1);
    project.write("../deep.json", calibration.replacen('{', &format!("{{\"a\": {deep},"), 1));
    for line in ["--settings ../deep.toml", "--ratios ../deep.toml", "--calibration ../deep.json"] {
        let run = capped(&project, line);
        assert!(run.stderr.len() < 5_000, "{line}");
        run.refused(&["../deep."]);
    }
}

#[test]
fn deep_brackets_in_source_are_still_counted() {
    let project = project();
    for (name, open, close) in
        [("a.c", "{", "}"), ("b.rs", "(", ")"), ("c.js", "`${", "}`"), ("d.ipynb", "[", "]")]
    {
        project.write(name, format!("{open}\n").repeat(20_000) + &format!("{close}\n").repeat(20_000));
    }
    let report: serde_json::Value =
        serde_json::from_str(&capped(&project, "count a.c --by-file --format json").ok()).unwrap();
    assert_eq!(report["files"][0]["code"], 40_000);
    for line in ["", "diff --base HEAD"] {
        capped(&project, line).ok();
    }
}

#[test]
fn a_table_or_list_that_is_too_long_or_wide_is_refused() {
    let project = Scratch::new();
    let past = |rows: usize, columns: usize| {
        let header: String = (2..columns).map(|n| format!(",factor {n}")).collect();
        let mut random = fastrand::Rng::with_seed(1);
        let row =
            |_| (0..columns).map(|_| random.u32(100..999).to_string()).collect::<Vec<_>>().join(",") + "\n";
        format!("function points,hours{header}\n") + &(1..=rows).map(row).collect::<String>()
    };
    let levels = (0..2_002).map(|n| format!("{0},{0}9,kind {1}\n", 100 + n, n / 2)).collect::<String>();
    for (text, line, limit) in [
        ("1,1\n".repeat(1_000_000), "evaluate", "limit of 100000 rows"),
        (past(2, 1_001), "calibrate effort", "limit of 1000 columns"),
        (
            format!("function points,hours,kind\n{levels}"),
            "evaluate --categories=kind",
            "limit of 1000 levels",
        ),
        (past(20_001, 2), "evaluate", "at most 20000"),
        (past(20, 302), "evaluate", "at most 300"),
        (past(501, 2), "evaluate --leave-one-out", "at most 499 folds"),
        ("function points\n".to_owned() + &"100\n".repeat(10_001), "predict", "limit of 10000 planned"),
        ((0..20_001).map(|n| format!("./p{n}\n")).collect(), "portfolio --list", "limit of 20000 projects"),
    ] {
        capped(project.write("t.csv", text), &format!("{line} t.csv")).refused(&[limit]);
    }
}

#[test]
fn a_workbook_with_too_many_cells_in_all_is_refused() {
    let mut book = Workbook::new();
    for _ in 0..6 {
        let sheet = book.add_worksheet();
        sheet.write_column(0, 999, 0..1_700).unwrap();
    }
    let project = Scratch::new();
    capped(project.write("t.xlsx", book.save_to_buffer().unwrap()), "evaluate t.xlsx")
        .refused(&["limit of 10000000 cells", "--sheet"]);
}

#[test]
fn a_workbooks_far_away_cell_is_named() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "hours").unwrap().write(1_048_575, 16_383, "x").unwrap();
    let project = Scratch::new();
    capped(project.write("t.xlsx", book.save_to_buffer().unwrap()), "evaluate t.xlsx").refused(&[
        "Sheet1",
        "limit of 1000 columns",
        "XFD1048576",
    ]);
}

#[test]
fn a_workbook_that_unpacks_to_too_much_is_refused() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    archive.start_file("xl/sharedStrings.xml", options).unwrap();
    archive.write_all(&[b' '; 1 << 20]).unwrap();
    // Copies need no compressing, which is slow in a debug build.
    for copy in 0..128 {
        archive.deep_copy_file("xl/sharedStrings.xml", &format!("xl/{copy}.xml")).unwrap();
    }
    let project = Scratch::new();
    capped(project.write("t.xlsx", archive.finish().unwrap().into_inner()), "evaluate t.xlsx")
        .refused(&["t.xlsx", "limit of 128 MiB"]);
}
