//! A private repository over git's HTTP protocol, version 2.

use super::{Answer, header};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// `x-access-token:` and [`super::TOKEN`], in base 64.
const LOGIN: &str = "Basic eC1hY2Nlc3MtdG9rZW46Z2hzX29ubHkwZm9yMHRoZXNlMHRlc3Rz";

pub fn serve(repository: &Path, request: &tiny_http::Request, body: &[u8]) -> Answer {
    if header(request, "Authorization") != LOGIN {
        return Answer::refusal(401, "Log in").with("WWW-Authenticate", "Basic realm=\"GitHub\"");
    }
    let is_greeting = request.url().contains("/info/refs");
    let mut git = Command::new("git");
    git.args(["upload-pack", "--stateless-rpc"])
        .args(is_greeting.then_some("--advertise-refs"))
        .arg(repository);
    let mut git =
        git.env("GIT_PROTOCOL", "version=2").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    git.stdin.take().unwrap().write_all(body).unwrap();
    let kind = if is_greeting { "advertisement" } else { "result" };
    let answer = Answer { status: 200, headers: Vec::new(), body: git.wait_with_output().unwrap().stdout };
    answer.with("Content-Type", &format!("application/x-git-upload-pack-{kind}"))
}
