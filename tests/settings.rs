//! Where settings come from, and how bad ones are refused.

use crate::common::Scratch;

fn project() -> Scratch {
    let project = Scratch::repository();
    project.write("app/main.py", "import sys\nprint(sys.argv)\n").write("app/old/main.py", "print('old')\n");
    project
}

#[test]
fn flags_beat_the_settings_file_which_beats_cargo_metadata() {
    let project = project();
    project.write(
        "Cargo.toml",
        "[workspace.metadata.see-estimate]\nhours_per_day = 3\nteam_size = 2\nage_years = 9\n",
    );
    project.write("see-estimate.toml", "hours_per_day = 5\nteam-size = 3\n");
    let estimate = project.json(&["--hours-per-day", "7"]);
    assert_eq!(estimate["effort"]["hours_per_day"], 7.0);
    assert_eq!(
        [&estimate["team"]["team_size"]["value"], &estimate["team"]["age_years"]["value"]],
        [3.0, 9.0]
    );
    assert_eq!(project.json(&["--no-project-settings"])["effort"]["hours_per_day"], 4.5);
}

#[test]
fn a_table_is_merged_key_by_key() {
    let project = project();
    project.write("see-estimate.toml", "[diff]\nmax_lines = 1\n").commit();
    project.write("app/new.py", "a = 1\nb = 2\n").write("../mine.toml", "[diff]\nshow_hours = false\n");
    project.run_line("diff --settings ../mine.toml").ended(1, &[]);
}

#[test]
fn a_folder_inherits_everything_but_the_team() {
    let project = project();
    project.write("see-estimate.toml", "rate = 50\ncontributors = 30\nexclude = [\"app/old/\"]\n").commit();
    let estimate = project.json(&["app"]);
    assert_eq!(estimate["cost"]["rate"], 50.0);
    assert_eq!(estimate["size"]["code"], 2);
    assert_eq!(estimate["team"]["contributors"]["source"], "history");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let text = "\u{feff}# Ours\r\nhours_per_day = 6\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(project().write("see-estimate.toml", bytes).json(&[])["effort"]["hours_per_day"], 6.0);
    }
}

#[test]
fn faults_name_the_file_the_line_and_the_cause() {
    for (line, cause) in [
        ("teamsize = 4", "teamsize"),
        ("team_size = 0", "people"),
        ("team_size = nan", "NaN"),
        ("budget = \"500000\"", "expected a number"),
        ("budget =\u{a0}5", "no-break space"),
        ("currency = “EUR”", "curly quote"),
        ("model = \"best\"", "ensemble"),
    ] {
        project().write("see-estimate.toml", format!("rate = 1\n{line}\n")).run(&[]).refused(&[
            "see-estimate.toml",
            "line 2",
            cause,
        ]);
    }
    project().write("Cargo.toml", "[package.metadata.see-estimate]\nrat = 1\n").run(&[]).refused(&[
        "Cargo.toml",
        "line 2",
        "rat",
    ]);
}

#[test]
fn a_projects_settings_cannot_read_outside_it() {
    let project = project();
    let outside = project.home().join("private.json");
    std::fs::write(&outside, "not for reports").unwrap();
    for name in ["../private.json", outside.to_str().unwrap()] {
        project
            .write("see-estimate.toml", format!("ratios = '{name}'\n"))
            .run(&[])
            .refused(&["outside the project"]);
    }
}

#[cfg(unix)]
#[test]
fn linked_settings_are_followed_inside_the_project_only() {
    let project = project();
    project.write("shared/team.toml", "rate = 70\n").write("../private.toml", "not for reports");
    let link = |name: &str, target: &str| {
        let _ = std::fs::remove_file(project.root().join(name));
        std::os::unix::fs::symlink(target, project.root().join(name)).unwrap();
        project.commit();
    };
    link("Cargo.toml", "../private.toml");
    for revision in [&["app"][..], &["app", "--rev", "HEAD"]] {
        link("app/see-estimate.toml", "../shared/team.toml");
        assert_eq!(project.json(revision)["cost"]["rate"], 70.0);
        link("app/see-estimate.toml", "../../private.toml");
        project.run(revision).refused(&["see-estimate.toml", "outside the project"]);
        link("app/see-estimate.toml", "see-estimate.toml");
        project.run(revision).refused(&["see-estimate.toml", "circle"]);
    }
    link("up", "..");
    for name in ["Cargo.toml", "up/private.toml"] {
        let run = project.write("see-estimate.toml", format!("ratios = '{name}'\n")).run(&[]);
        assert!(run.status == 2 && !run.stderr.contains("not for reports"), "{}", run.stderr);
    }
}

#[test]
fn init_writes_a_file_that_changes_nothing_and_never_overwrites() {
    let project = project();
    let before = project.json(&[])["effort"].clone();
    project.run(&["init"]).ok();
    assert_eq!(project.json(&[])["effort"], before);
    project.write("see-estimate.toml", "rate = 1\n").run(&["init"]).refused(&["exists"]);
    assert_eq!(std::fs::read_to_string(project.root().join("see-estimate.toml")).unwrap(), "rate = 1\n");
}
