//! A scratch project, and the real binary to run on it.

use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Scratch {
    home: tempfile::TempDir,
    root: PathBuf,
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    /// An empty folder named `project`, with a home and a cache of its own.
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().join("project");
        std::fs::create_dir(&root).unwrap();
        Self { home, root }
    }

    /// The same, as a repository whose branch is `main`.
    pub fn repository() -> Self {
        let scratch = Self::new();
        scratch.git(&["init", "-q", "-b", "main"]);
        scratch
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    /// Any program, run in the project and cut off from the developer's own configuration.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("HOME", self.home())
            .env("SEE_ESTIMATE_CACHE", self.home().join("cache"));
        command.env("GIT_CONFIG_NOSYSTEM", "1").env_remove("XDG_CONFIG_HOME").env_remove("CARGO_TERM_COLOR");
        command.envs(["AUTHOR", "COMMITTER"].map(|who| (format!("GIT_{who}_NAME"), "Test Author")));
        command.envs(["AUTHOR", "COMMITTER"].map(|who| (format!("GIT_{who}_EMAIL"), "author@example.com")));
        command
    }

    pub fn git(&self, args: &[&str]) -> String {
        Run::of(self.command("git").args(args)).ok().trim().to_owned()
    }

    /// Commits everything, and returns the hash. `author` is `Name <email>`; `date` is ISO 8601.
    pub fn commit_as(&self, author: &str, date: &str, message: &str) -> String {
        self.git(&["add", "-A"]);
        let args = ["commit", "-q", "--allow-empty", "--author", author, "--date", date, "-m", message];
        Run::of(self.command("git").env("GIT_COMMITTER_DATE", date).args(args)).ok();
        self.git(&["rev-parse", "HEAD"])
    }

    pub fn commit(&self) -> String {
        self.commit_as("Test Author <author@example.com>", "2020-01-01T12:00:00Z", "Change")
    }

    pub fn binary(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_cargo-see-estimate"))
    }

    /// The binary under `sh`, after `limits` such as `ulimit -f 1`.
    pub fn binary_after(&self, limits: &str) -> Command {
        let mut command = self.command("sh");
        command.args([
            "-c",
            &format!("{limits}; exec \"$0\" \"$@\""),
            env!("CARGO_BIN_EXE_cargo-see-estimate"),
        ]);
        command
    }

    /// A run whose arguments are the words of `line`.
    pub fn run_line(&self, line: &str) -> Run {
        Run::of(self.binary().args(line.split_whitespace()))
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// Stores an object that git would not make itself, and returns its hash.
    pub fn forge(&self, kind: &str, content: impl AsRef<[u8]>) -> String {
        self.write("../object", content).git(&["hash-object", "-w", "--literally", "-t", kind, "../object"])
    }

    /// The file of the loose object that `revision` names.
    pub fn object_file(&self, revision: &str) -> PathBuf {
        let id = self.git(&["rev-parse", revision]);
        self.root.join(".git/objects").join(&id[..2]).join(&id[2..])
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(self.binary().args(args))
    }

    /// The JSON of a run that must succeed.
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.run(&[args, &["--format", "json"]].concat()).ok()).unwrap()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// Stdout, after checking for status 0.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// Checks for status 2 and a message that holds each of `causes`.
    #[track_caller]
    pub fn refused(self, causes: &[&str]) {
        self.ended(2, causes);
    }

    /// Stdout, after checking for `status` and that stderr holds each of `causes`.
    #[track_caller]
    pub fn ended(self, status: i32, causes: &[&str]) -> String {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        for cause in causes {
            assert!(self.stderr.contains(cause), "no `{cause}` in: {}", self.stderr);
        }
        self.stdout
    }
}
