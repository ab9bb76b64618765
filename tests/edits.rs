//! Nothing that a person wrote or edited is replaced without `--force`, and our own untouched output always is.

use crate::common::{Run, Scratch};
use crate::portfolio_support::code;

/// Each way to write a file, which is the last word.
const WRITERS: [&str; 20] = [
    "-o ../r.txt",
    "-o ../r.json",
    "-o ../r.md",
    "-o ../r.csv",
    "-o ../r.html",
    "--badge size -o ../badge",
    "count -o README.md",
    "diff --base main --code-quality ../q.json",
    "predict --function-points 90 -o ../plan.csv",
    "evaluate ../past.csv --models median --predictions ../p.csv",
    "calibrate effort ../past.csv -o ../c.json",
    "calibrate ratios ../counts.csv -o ../ratios.toml",
    "calibrate ratios ../counts.csv --measurements ../m.csv",
    "portfolio --shard 1/1 -o ../shard.json",
    "portfolio --write-list ../list.csv",
    "init -o ../team.toml",
    "schema -o ../s.json",
    "manual -o ../page.1",
    "manual --completions bash -o ../words.bash",
    "count --by-file --role test -o ../no-rows.csv",
];

fn project() -> Scratch {
    let project = Scratch::repository();
    project.write("a.py", code("a", 20)).commit();
    project.git(&["checkout", "-q", "-b", "topic"]);
    project.write("é.py", code("b", 20)).commit();
    let past: String = (1..=3).map(|n| format!("p{n},{},{}\n", 100 * n, 1001 * n + 50)).collect();
    project.write("../past.csv", format!("name,function points,hours\n{past}p4,500,4400\np5,90,700\n"));
    project.write("../counts.csv", "project,language,lines,FP\na,Java,21000,520\nb,Java,12000,300\n");
    project
}

fn file_of(line: &str) -> &str {
    line.rsplit(' ').next().unwrap()
}

#[test]
fn each_edit_of_each_output_is_kept_until_it_is_forced() {
    let project = project();
    for line in WRITERS {
        let path = file_of(line);
        project.write(path, "").run_line(line).ok();
        let ours = project.read(path);
        let edits = [
            format!("My own words\n{ours}"),
            format!("{ours}a,row,more\n"),
            ours.replacen('e', "E", 1),
            ours[..ours.len() - 9].to_owned(),
            // As the first release signed a report.
            "My own words\n\n<!-- Written by cargo see-estimate -->\n".into(),
        ];
        for edited in edits {
            project.write(path, &edited).run_line(line).refused(&[path, "left as it is", "--force"]);
            assert_eq!(project.read(path), edited);
        }
        project.run_line(&format!("--force {line}")).ok();
        assert!(project.read(path).contains("Written by cargo see-estimate "), "{line}");
    }
}

#[test]
fn untouched_output_is_replaced_on_another_machine_after_a_windows_checkout() {
    let (here, there) = (project(), project());
    there.write("more.py", code("more", 9)).commit();
    for line in WRITERS {
        let path = file_of(line);
        here.run_line(line).ok();
        there.write(path, here.read(path).replace('\n', "\r\n")).run_line(line).ok();
        assert!(!there.read(path).contains('\r'), "{line}");
    }
}

#[test]
fn a_checksum_breaks_no_reader() {
    let project = project();
    for line in WRITERS {
        project.run_line(line).ok();
        let text = project.read(file_of(line));
        match line.rsplit('.').next().unwrap() {
            "json" => drop(serde_json::from_str::<serde_json::Value>(&text).unwrap()),
            "toml" => drop(text.parse::<toml::Table>().unwrap()),
            "csv" => csv::Reader::from_reader(text.as_bytes()).records().for_each(|row| drop(row.unwrap())),
            _ => {}
        }
    }
    project.run_line("--calibration ../c.json --ratios ../ratios.toml --settings ../team.toml").ok();
    project.run_line("portfolio --merge ../shard.json").ok();
    project.run_line("calibrate ratios ../m.csv -o ../again.toml").ok();
    assert_eq!(project.read("../again.toml"), project.read("../ratios.toml"));
    assert_eq!(project.run_line("portfolio --list ../list.csv").stderr, "");
}

#[test]
fn files_that_are_not_named_are_kept_too_and_before_any_work() {
    let project = project();
    for (line, path) in [
        ("calibrate ratios nowhere.csv", "see-estimate-ratios.toml"),
        ("calibrate effort nowhere.csv", "calibration.json"),
        ("init", "see-estimate.toml"),
    ] {
        project.write(path, "# Mine\n").run_line(line).refused(&[path, "--force"]);
    }
    project.run_line("init --force").ok();
    project.run_line("init").ok();
}

#[test]
fn a_report_replaces_no_calibration_and_force_no_input() {
    let project = project();
    project.run_line("calibrate effort ../past.csv -o ../c.json").ok();
    project.run_line("-o ../c.json").refused(&["left as it is"]);
    project.run_line("--force --calibration ../c.json -o ../c.json").refused(&["being read"]);
}

#[cfg(unix)]
#[test]
fn stdout_by_name_is_a_stream_even_when_it_leads_to_a_file() {
    let project = project();
    let report = project.run_line("count").ok();
    assert_eq!(project.run_line("count -o /dev/stdout").ok(), report);
    project.write("../log", "earlier\n");
    let log = std::fs::File::options().append(true).open(project.home().join("log")).unwrap();
    Run::of(project.binary().args(["count", "-o", "/dev/stdout"]).stdout(log)).ok();
    assert_eq!(project.read("../log"), format!("earlier\n{report}"));
}
