//! A credential in a URL reaches no output, message or cache file, and a name is never more than text.

use crate::common::{Run, Scratch};
use crate::mock::Mock;
use crate::mock::job::Job;
use crate::portfolio_support::{code, files_under};

/// The start of every piece of every secret.
const MARK: &str = "Zq9";

/// A URL on `host` with a new secret, as a password, as a user's name or in its query.
fn planted(random: &mut fastrand::Rng, host: &str) -> String {
    let mut piece = || format!("{MARK}{:x}", random.u32(..));
    let (first, second) = (piece(), piece());
    let secret =
        format!("{first}{}{second}", random.choice(["", "-", "_", "%40", "@", ":", "!", "+", "="]).unwrap());
    let place = format!("{host}/acme/app{}.git", random.u8(..));
    match random.u8(..4) {
        0 => format!("http://me:{secret}@{place}"),
        1 => format!("http://{secret}@{place}"),
        2 => format!("http://{place}?private_token={secret}"),
        _ => format!("http://{secret}:x-oauth-basic@{place}?a=1&key={secret}"),
    }
}

#[track_caller]
fn assert_clean(what: &str, text: &str) {
    let leak = text.lines().find(|line| line.to_lowercase().contains(&MARK.to_lowercase()));
    assert_eq!(leak, None, "{what}");
}

/// Every file that the program wrote, in the cache or beside the project, and its name.
fn assert_files_clean(project: &Scratch) {
    for file in files_under(project.home()).iter().filter(|file| !file.starts_with(project.root())) {
        let name = file.display().to_string();
        assert_clean(&name, &format!("{name}\n{}", String::from_utf8_lossy(&std::fs::read(file).unwrap())));
    }
}

#[test]
fn a_secret_in_a_table_a_list_or_a_remote_shows_nowhere() {
    let mock = Mock::start();
    let host = mock.origin().replace("http://", "");
    for seed in 0..2 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut url = || planted(&mut random, &host);
        let project = Scratch::repository();
        project.write("a.py", code("a", 20)).commit();
        project.git(&["remote", "add", "origin", &url()]);
        // The same three mirrors come back, so that they are read as the levels of a category.
        let mirrors = [url(), url(), url()];
        let mut table = |name: &str, header: &str, row: &dyn Fn(usize, String) -> String| {
            let rows: String = (1..=6).map(|n| row(n, url()) + "\n").collect();
            project.write(name, format!("{header}\n{rows}"));
        };
        let effort = |n: usize, url| format!("{url},{},{},{}", mirrors[n % 3], 100 * n, 90 * n * n + 500);
        table("past.csv", "repository,mirror,FP,Hours", &effort);
        table("named.csv", "project,mirror,FP,Hours", &effort);
        table("headless.csv", "", &effort);
        table("wrong.csv", "name,FP,Hours", &|n, url| {
            format!("p{n},{n}00,{}", if n == 2 { url } else { "50".into() })
        });
        table("list.txt", ".", &|_, url| url);
        table("list.csv", "repository,name,group,revision", &|n, url| {
            format!("{url},{url},{},", mirrors[n % 3])
        });
        table("ratios.csv", "repository,language,lines,FP", &|n, url| {
            format!("{url},Java,{},{n}00", if n > 1 { format!("{n}000") } else { String::new() })
        });
        for (line, status) in [
            ("evaluate past.csv --models median --predictions ../p.csv -o ../e.html", 3),
            ("evaluate named.csv --models median --split-by mirror --predictions ../n.csv -o ../e.json", 3),
            ("evaluate headless.csv", 2),
            ("evaluate wrong.csv", 2),
            ("predict named.csv --format csv", 0),
            ("calibrate effort past.csv --categories mirror -o ../c.json", 3),
            ("calibrate effort list.txt -o ../l.json", 3),
            ("calibrate ratios ratios.csv --measurements ../m.csv -o ../r.toml", 3),
            ("portfolio --list list.txt -o ../p.html", 3),
            ("portfolio --list list.csv --shard 1/1 -o ../shard.json", 3),
            ("portfolio --list list.csv --copies . --format csv", 3),
            ("portfolio --list list.csv --write-list ../w.csv", 0),
        ] {
            let run = Run::of(project.binary().args(line.split(' ')).env("no_proxy", "*"));
            assert_clean(line, &format!("{}{}", run.stdout, run.stderr));
            assert_eq!(run.status, status, "{line}: {}", run.stderr);
        }
        assert_files_clean(&project);
    }
    assert!(mock.state().requests.iter().any(|request| request.contains("/acme/app")));
}

#[test]
fn a_secret_on_the_command_line_or_in_settings_shows_nowhere() {
    let (mock, project) = (Mock::start(), Scratch::repository());
    let (host, mut random) = (mock.origin().replace("http://", ""), fastrand::Rng::with_seed(7));
    project.write("a.py", code("a", 20)).commit();
    let lines = "URL|count URL URL|diff URL|diff --base URL|trend URL|--rev URL|--calibration URL|--ratios URL|\
                 --settings URL|-o URL|. URL|--rate URL|init URL|evaluate URL|predict URL|calibrate effort URL|\
                 portfolio URL|portfolio --list URL|portfolio --merge URL|portfolio --github acme --github-api URL|\
                 portfolio --gitlab acme --gitlab-api URL|portfolio --github URL --github-api API|\
                 portfolio --gitlab URL --gitlab-api API|--settings s.toml|portfolio --settings s.toml";
    for line in lines.split('|').flat_map(|line| [line; 4]) {
        let url = planted(&mut random, &host);
        project.write("s.toml", format!("calibration = '{url}'"));
        let mut command = project.binary();
        command.args(line.replace("API", &mock.api()).replace("URL", &url).split(' '));
        let run =
            Run::of(command.env_remove("GITHUB_TOKEN").env_remove("GH_TOKEN").env_remove("GITLAB_TOKEN"));
        assert_clean(line, &format!("{}{}", run.stdout, run.stderr));
        run.refused(&[]);
    }
    assert_files_clean(&project);
}

#[test]
fn a_secret_in_a_runners_addresses_shows_nowhere() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut job = Job::of(200);
    let host = job.mock.origin().replace("http://", "");
    for name in ["GITHUB_SERVER_URL", "GITHUB_API_URL"].repeat(3) {
        job.variables = vec![(name, planted(&mut random, &host))];
        let outcome = job.run(&[]).exits(0);
        let comments = serde_json::to_string(&job.mock.state().comments).unwrap();
        assert_clean(name, &[outcome.run.stdout, outcome.run.stderr, outcome.summary, comments].concat());
    }
    job.variables.clear();
    job.check_out(&planted(&mut random, &host), "topic", &[]);
    let run = job.run(&[]).exits(2).run;
    assert_clean("origin", &(run.stdout + &run.stderr));
}

#[cfg(unix)]
#[test]
fn no_format_lets_a_name_steer_a_terminal_or_a_runner() {
    let project = Scratch::new();
    for name in [
        "\u{1b}[2J",
        "\u{9b}2J",
        "\u{a0}::error::",
        "\u{3000}::error::",
        "a\n::error::",
        "##[error]",
        "\u{202e}",
    ] {
        project.write(&format!("{name}.py"), "x = 1\n");
    }
    for format in ["text", "json", "markdown", "html", "csv"] {
        let report = project.run(&["count", "--by-file", "--format", format]).ok();
        assert!(!report.contains(['\u{1b}', '\u{9b}', '\u{202e}']) && !report.contains("##["), "{report}");
        assert!(!report.lines().any(|line| line.trim_start().starts_with("::error")), "{report}");
    }
    assert!(project.json(&["count", "--by-file"]).to_string().contains("\u{9b}2J.py"));
}
