//! The one place that runs the `git` program, which we need so that the user's credentials work.

use super::{RemoteError, without_credentials};
use once_cell::sync::Lazy;
use regex::Regex;
use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

/// One run of git that never prompts, runs no hook, and is ended when it takes too long.
#[derive(Debug)]
pub struct GitProgram {
    command: Command,
    timeout: Duration,
}

impl GitProgram {
    /// Git, to be run in `directory`.
    pub fn new(directory: &Path, timeout: Duration) -> Self {
        let mut command = Command::new("git");
        command.current_dir(directory).stdin(Stdio::null());
        // Inside a hook, these would point git at the hook's repository instead.
        for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"] {
            command.env_remove(variable);
        }
        command.envs([
            // A report must read the same on every machine.
            ("LC_ALL", "C"),
            ("GIT_TERMINAL_PROMPT", "0"),
            // Git asks this program before the terminal, and an editor's opens a window. Empty means none.
            ("GIT_ASKPASS", ""),
            ("GCM_INTERACTIVE", "never"),
            // ssh asks on the terminal unless it is made to ask a program, which here declines.
            ("SSH_ASKPASS", "false"),
            ("SSH_ASKPASS_REQUIRE", "force"),
            // The user's default for new repositories may be reftable, which is slower for us to read.
            ("GIT_DEFAULT_REF_FORMAT", "files"),
            ("GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file"),
        ]);
        // Later than our own timeout, so that the two never race to word the error. It ends a transport that outlives git.
        let stalled = format!("http.lowSpeedTime={}", timeout.as_secs().saturating_add(5).min(120));
        for setting in [
            "core.hooksPath=/dev/null",
            "core.fsmonitor=false",
            "gc.auto=0",
            "maintenance.auto=false",
            "http.lowSpeedLimit=1",
            &stalled,
        ] {
            command.args(["-c", setting]);
        }
        Self { command, timeout }
    }

    /// Sets an environment variable, which unlike an argument is hidden from other users.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Runs git with `args` and returns what it printed.
    pub fn run(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String, RemoteError> {
        self.command.args(args);
        match self.capture().map_err(RemoteError::NoGit)? {
            Some((status, output, _)) if status.success() => Ok(output),
            Some((_, _, complaint)) => Err(RemoteError::GitFailed(steady(&complaint))),
            None => Err(RemoteError::TimedOut(self.timeout.as_secs())),
        }
    }

    /// Output goes to files, since a stuck transport would hold a pipe open after git is killed.
    fn capture(&mut self) -> std::io::Result<Option<(ExitStatus, String, String)>> {
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut child = self.command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
        let Some(status) = child.wait_timeout(self.timeout)? else {
            return child.kill().and_then(|()| child.wait()).map(|_| None);
        };
        let text = |mut file: std::fs::File| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
            std::io::Result::Ok(crate::files::decode(&bytes).into_owned())
        };
        Ok(Some((status, text(stdout)?, text(stderr)?)))
    }
}

/// Git's complaint on one line, without credentials, and without curl's timings, which differ from run to run.
fn steady(complaint: &str) -> String {
    static TIMING: Lazy<Regex> =
        Lazy::new(|| Regex::new(r" after \d+ (ms|milliseconds)").expect("it is valid"));
    let words: Vec<_> = complaint.split_whitespace().collect();
    without_credentials(&TIMING.replace_all(&words.join(" "), ""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_complaint_reads_the_same_on_every_run() {
        let complaint = "fatal: no 'http://u:p@h/a':\nFailed to connect after 12 ms: refused\n";
        assert_eq!(super::steady(complaint), "fatal: no 'http://h/a': Failed to connect: refused");
    }
}
