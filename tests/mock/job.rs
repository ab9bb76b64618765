//! A repository with a pull request, and the action run on it as a runner would.

use super::{Mock, TOKEN};
use crate::common::{Run, Scratch};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Rust for a function of `lines` logical lines.
pub fn function(name: &str, lines: usize) -> String {
    let body: String = (1..lines).map(|step| format!("    {name}_step({step});\n")).collect();
    format!("fn {name}() {{\n{body}}}\n")
}

/// `main` has one file and these others, and the branch `topic` starts from it.
pub fn branched(files: &[(&str, &str)]) -> Scratch {
    let repo = Scratch::repository();
    for (path, content) in [("src/lib.rs", "fn start() {}\n")].iter().chain(files) {
        repo.write(path, content);
    }
    repo.commit();
    repo.git(&["checkout", "-q", "-b", "topic"]);
    repo
}

pub struct Job {
    pub repo: Scratch,
    pub mock: Mock,
    /// Where the action runs: the repository itself, unless it has been cloned.
    pub workspace: PathBuf,
    /// Variables of the environment, over those that a runner sets.
    pub variables: Vec<(&'static str, String)>,
}

pub struct Outcome {
    pub run: Run,
    pub summary: String,
    pub outputs: BTreeMap<String, String>,
}

impl Job {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let repo = branched(files);
        Self { workspace: repo.root().to_owned(), repo, mock: Mock::start(), variables: Vec::new() }
    }

    /// A pull request of `lines` logical lines.
    pub fn of(lines: usize) -> Self {
        let job = Self::with(&[]);
        job.resize(lines);
        job
    }

    pub fn resize(&self, lines: usize) {
        self.repo.write("src/order.rs", function("order", lines)).commit();
    }

    pub fn hash(&self, revision: &str) -> String {
        self.repo.git(&["rev-parse", revision])
    }

    /// The payload for pull request 7, from `topic` to `main`.
    pub fn pull(&self) -> Value {
        json!({
            "action": "synchronize",
            "number": 7,
            "repository": { "default_branch": "main" },
            "pull_request": {
                "number": 7, "state": "open", "draft": false, "commits": 1, "labels": [],
                "user": { "login": "someone", "type": "User" },
                "base": { "ref": "main", "sha": self.hash("main") },
                "head": { "ref": "topic", "sha": self.hash("topic") },
            },
        })
    }

    /// Checks `revision` out as actions/checkout does: that one commit, from the origin at `url`.
    pub fn check_out(&mut self, url: &str, revision: &str, options: &[&str]) {
        self.workspace = self.repo.home().join("checkout");
        self.repo.git(&["config", "uploadpack.allowFilter", "true"]);
        self.repo.git(&["init", "-q", self.workspace.to_str().unwrap()]);
        self.git(&["remote", "add", "origin", &self.file_url()]);
        self.git(
            &[&["fetch", "-q", "--no-tags", "--depth=1"], options, &["origin", &self.hash(revision)]]
                .concat(),
        );
        self.git(&["checkout", "-q", "--detach", &self.hash(revision)]);
        self.git(&["remote", "set-url", "origin", url]);
    }

    pub fn file_url(&self) -> String {
        url::Url::from_directory_path(self.repo.root()).unwrap().to_string()
    }

    /// Runs git in the workspace.
    pub fn git(&self, args: &[&str]) -> String {
        self.repo.git(&[&["-C", self.workspace.to_str().unwrap()], args].concat())
    }

    pub fn run(&self, inputs: &[(&str, &str)]) -> Outcome {
        self.on("pull_request", &self.pull(), inputs)
    }

    /// Runs the action, and checks that the token shows nowhere.
    pub fn on(&self, event: &str, payload: &Value, inputs: &[(&str, &str)]) -> Outcome {
        let [event_path, summary, outputs] =
            ["event.json", "summary.md", "outputs"].map(|name| self.repo.home().join(name));
        for (path, text) in
            [(&event_path, payload.to_string()), (&summary, String::new()), (&outputs, String::new())]
        {
            std::fs::write(path, text).unwrap();
        }
        let mut command = self.repo.binary();
        command.arg("action").current_dir(&self.workspace).env("RUNNER_TEMP", self.repo.home());
        command.envs([
            ("GITHUB_EVENT_PATH", &event_path),
            ("GITHUB_STEP_SUMMARY", &summary),
            ("GITHUB_OUTPUT", &outputs),
        ]);
        command.envs([
            ("GITHUB_EVENT_NAME", event),
            ("GITHUB_REPOSITORY", "acme/shop"),
            ("SEE_ESTIMATE_TOKEN", TOKEN),
            ("no_proxy", "*"),
        ]);
        command.envs([("GITHUB_API_URL", self.mock.api()), ("GITHUB_SERVER_URL", self.mock.origin())]);
        command.env("GITHUB_SHA", self.git(&["rev-parse", "HEAD"]));
        command.envs(
            inputs.iter().map(|(name, value)| {
                (format!("SEE_ESTIMATE_{}", name.to_uppercase().replace('-', "_")), value)
            }),
        );
        let run = Run::of(command.envs(self.variables.clone()));
        let read = |path: &Path| std::fs::read_to_string(path).unwrap();
        let (summary, outputs) = (read(&summary), read(&outputs));
        assert!(![&run.stdout, &run.stderr, &summary, &outputs].iter().any(|text| text.contains(TOKEN)));
        let outputs = outputs.lines().map(|line| line.split_once('=').unwrap());
        Outcome { run, summary, outputs: outputs.map(|(name, value)| (name.into(), value.into())).collect() }
    }
}

impl Outcome {
    /// Itself, after checking its exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.run.status, status, "{}{}", self.run.stdout, self.run.stderr);
        self
    }

    /// The workflow commands of this level.
    pub fn commands(&self, level: &str) -> Vec<&str> {
        self.run.stdout.lines().filter(|line| line.starts_with(&format!("::{level}"))).collect()
    }
}
