//! Projects side by side in one scratch folder.

use crate::common::{Run, Scratch};
use serde_json::Value;
use std::path::Path;

/// `functions` of Python that share no line with those of another `topic`.
pub fn code(topic: &str, functions: usize) -> String {
    (0..functions).map(|n| format!("def {topic}_{n}(x):\n    return x * {n} + len('{topic}')\n\n")).collect()
}

pub trait Projects {
    fn scratch(&self) -> &Scratch;

    /// A folder of code with no git.
    fn folder(&self, path: &str, functions: usize) {
        let topic: String = path.chars().filter(char::is_ascii_alphanumeric).collect();
        self.scratch().write(&format!("{path}/main.py"), code(&format!("f{topic}"), functions));
    }

    /// A repository with two commits, a month apart.
    fn repo(&self, path: &str, functions: usize) {
        self.folder(path, functions / 2);
        self.git_in(path, &["init", "-q", "-b", "main"]);
        self.commit_in(path, "2020-01-01");
        self.folder(path, functions);
        self.commit_in(path, "2020-02-01");
    }

    fn git_in(&self, path: &str, args: &[&str]) -> String {
        Run::of(self.scratch().command("git").current_dir(self.scratch().root().join(path)).args(args)).ok()
    }

    fn commit_in(&self, path: &str, day: &str) {
        self.git_in(path, &["add", "-A"]);
        let date = format!("{day}T12:00:00Z");
        let mut git = self.scratch().command("git");
        git.current_dir(self.scratch().root().join(path)).env("GIT_COMMITTER_DATE", &date);
        Run::of(git.args(["commit", "-q", "--allow-empty", "--date", &date, "-m", "Change"])).ok();
    }

    /// The JSON of a scan that must end with `status`.
    #[track_caller]
    fn scan(&self, args: &[&str], status: i32) -> Value {
        let run = self.scratch().run(&[&["portfolio", "--format", "json"], args].concat());
        assert_eq!(run.status, status, "{}", run.stderr);
        serde_json::from_str(&run.stdout).unwrap()
    }
}

impl Projects for Scratch {
    fn scratch(&self) -> &Scratch {
        self
    }
}

pub fn rows(report: &Value) -> &Vec<Value> {
    report["repositories"].as_array().unwrap()
}

pub fn names(report: &Value) -> Vec<&str> {
    rows(report).iter().map(|row| row["name"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn row<'a>(report: &'a Value, name: &str) -> &'a Value {
    rows(report)
        .iter()
        .find(|row| row["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {:?}", names(report)))
}

/// Checks that `row` has every key of a single estimate, with its value.
#[track_caller]
pub fn assert_same(row: &Value, single: &Value) {
    for (key, value) in single.as_object().unwrap() {
        if !["name", "schema_version", "warnings"].contains(&key.as_str()) {
            assert_eq!(&row[key], value, "`{key}` of {}", row["name"]);
        }
    }
}

pub fn files_under(folder: &Path) -> Vec<std::path::PathBuf> {
    let found = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    found.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}
