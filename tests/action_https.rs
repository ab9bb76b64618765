//! The REST client over HTTPS, with socat in front of the mock. `.ci/checks/action.sh` installs it and runs these.
#![cfg(unix)]

use crate::common::Run;
use crate::mock::job::{Job, Outcome};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

/// TLS on a port of 127.0.0.1, with a certificate from `authority.pem` in the job's home.
struct Front {
    socat: Child,
    api: String,
}

impl Front {
    fn start(job: &Job, certified_name: &str) -> Self {
        let certify = |name: &str, options: &str| {
            let request = format!(
                "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
                 -subj /CN={name} -keyout {name}.key -out {name}.pem {options}"
            );
            let mut openssl = job.repo.command("openssl");
            Run::of(openssl.current_dir(job.repo.home()).args(request.split_whitespace())).ok();
        };
        certify("authority", "");
        let leaf = format!("-addext subjectAltName={certified_name} -addext basicConstraints=CA:FALSE");
        certify("server", &format!("-CA authority.pem -CAkey authority.key {leaf}"));

        let listen = "OPENSSL-LISTEN:0,bind=127.0.0.1,fork,verify=0,cert=server.pem,key=server.key";
        let mut socat = job.repo.command("socat");
        socat.current_dir(job.repo.home()).args([
            "-d",
            "-d",
            listen,
            &job.mock.origin().replace("http://", "TCP:"),
        ]);
        let mut socat = socat.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(socat.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let listening = log.find(|line| line.contains("listening on")).unwrap();
        Self { api: format!("https://127.0.0.1:{}/api/v3", listening.rsplit(':').next().unwrap()), socat }
    }

    /// Runs the action through it, trusting the file `authorities` of the job's home, or else the public ones.
    fn run(&self, job: &mut Job, authorities: Option<&str>) -> Outcome {
        let file = authorities.map(|name| job.repo.home().join(name).display().to_string());
        job.variables =
            vec![("GITHUB_API_URL", self.api.clone()), ("SSL_CERT_FILE", file.unwrap_or_default())];
        job.run(&[("labels", "true")]).exits(0)
    }
}

impl Drop for Front {
    fn drop(&mut self) {
        self.socat.kill().unwrap();
        self.socat.wait().unwrap();
    }
}

#[test]
#[ignore = "needs openssl and socat"]
fn over_https_it_comments_once_the_authority_is_trusted() {
    let mut job = Job::of(40);
    let front = Front::start(&job, "IP:127.0.0.1");
    for (authorities, advice) in [(None, "set SSL_CERT_FILE"), (Some("server.key"), "holds no certificate")] {
        let outcome = front.run(&mut job, authorities);
        assert!(outcome.commands("warning")[0].contains(advice), "{}", outcome.run.stdout);
    }
    assert!(job.mock.state().requests.is_empty());

    assert!(front.run(&mut job, Some("authority.pem")).commands("warning").is_empty());
    assert!(job.mock.comment().contains("Size M"));
    assert_eq!(job.mock.state().labels, ["size/M"]);
}

#[test]
#[ignore = "needs openssl and socat"]
fn over_https_a_certificate_for_another_name_is_sent_nothing() {
    let mut job = Job::of(40);
    let outcome = Front::start(&job, "DNS:other.test").run(&mut job, Some("authority.pem"));
    assert!(outcome.commands("warning")[0].contains("not valid for name"), "{}", outcome.run.stdout);
    assert!(job.mock.state().requests.is_empty());
}
