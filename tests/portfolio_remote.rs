//! Cloning from a git server, and listing through an API, both on this machine.

use crate::common::{Run, Scratch};
use crate::portfolio_support::*;
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use tiny_http::{Header, Request, Response};

type Reply = Response<std::io::Cursor<Vec<u8>>>;

const PASSWORD: &str = "s3cretword";
/// `me:s3cretword`, in Base64.
const LOGIN: &str = "Basic bWU6czNjcmV0d29yZA==";
const TOKEN: &str = "t0ken-for-the-api";

struct Server {
    address: String,
    /// Each request's path and authorisation.
    seen: Arc<Mutex<Vec<(String, String)>>>,
}

impl Server {
    fn start(answer: impl Fn(&mut Request, &str) -> Reply + Send + 'static) -> Self {
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let (address, seen) = (server.server_addr().to_string(), Arc::new(Mutex::new(Vec::new())));
        let log = seen.clone();
        std::thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let login = request.headers().iter().find(|header| header.field.equiv("authorization"));
                let login = login.map(|header| header.value.to_string()).unwrap_or_default();
                log.lock().unwrap().push((request.url().to_owned(), login.clone()));
                let reply = answer(&mut request, &login);
                let _ = request.respond(reply);
            }
        });
        Self { address, seen }
    }

    /// Git's smart HTTP protocol for the repositories in `../served`. Those under `private/` need the login.
    fn git(scratch: &Scratch) -> Self {
        let served = scratch.home().join("served");
        Self::start(move |request, login| {
            let url = request.url()[1..].to_owned();
            if url.starts_with("private/") && login != LOGIN {
                return reply(401, "", "WWW-Authenticate", "Basic realm=\"git\"");
            }
            let listing = url.split_once("/info/refs").map(|(name, _)| name);
            let repository = served.join(listing.unwrap_or_else(|| url.trim_end_matches("/git-upload-pack")));
            if !repository.exists() {
                return reply(404, "", "Content-Type", "text/plain");
            }
            let mut git = Command::new("git");
            git.args(["upload-pack", "--stateless-rpc"])
                .args(listing.map(|_| "--advertise-refs"))
                .arg(repository);
            let mut git = git.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let mut wanted = Vec::new();
            request.as_reader().read_to_end(&mut wanted).unwrap();
            git.stdin.take().unwrap().write_all(&wanted).unwrap();
            let (start, kind) =
                listing.map_or(("", "result"), |_| ("001e# service=git-upload-pack\n0000", "advertisement"));
            let body = [start.as_bytes(), &git.wait_with_output().unwrap().stdout].concat();
            reply(200, body, "Content-Type", &format!("application/x-git-upload-pack-{kind}"))
        })
    }
}

fn reply(status: u16, body: impl Into<Vec<u8>>, header: &str, value: &str) -> Reply {
    Response::from_data(body).with_status_code(status).with_header(Header::from_bytes(header, value).unwrap())
}

fn portfolio(scratch: &Scratch, args: &[&str]) -> Run {
    let mut command = scratch.binary();
    command.envs([("no_proxy", "127.0.0.1"), ("GITHUB_TOKEN", TOKEN), ("GITLAB_TOKEN", TOKEN)]);
    Run::of(command.args(["portfolio", "--format", "json"]).args(args))
}

fn report(run: Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{}", run.stderr))
}

#[test]
fn a_url_is_cloned_and_kept_up_to_date() {
    let scratch = Scratch::new();
    scratch.repo("../served/acme/app", 20);
    let server = Server::git(&scratch);
    scratch.write("list.txt", format!("http://{}/acme/app\n", server.address));
    let single = || scratch.json(&["../served/acme/app"]);
    assert_same(row(&report(portfolio(&scratch, &["--list", "list.txt"])), "acme/app"), &single());

    scratch
        .write("../served/acme/app/more.py", code("more", 9))
        .commit_in("../served/acme/app", "2020-03-01");
    // As a killed fetch leaves it.
    let home =
        std::fs::read_dir(scratch.home().join("cache/clones")).unwrap().next().unwrap().unwrap().path();
    for file in ["unfinished", "app.git/refs/heads/main.lock"] {
        std::fs::write(home.join(file), "").unwrap();
    }
    assert_same(row(&report(portfolio(&scratch, &["--list", "list.txt"])), "acme/app"), &single());
}

#[test]
fn credentials_work_and_are_written_nowhere() {
    let scratch = Scratch::new();
    scratch.repo("../served/private/app", 20);
    scratch.write("../.gitconfig", "[core]\nlogAllRefUpdates = always\n");
    let address = Server::git(&scratch).address;
    let urls = [
        format!("http://me:{PASSWORD}@{address}/private/app"),
        format!("http://me:{PASSWORD}@{address}/private/gone"),
        format!("http://{PASSWORD}@{address}/private/other"),
        format!("http://you:{PASSWORD} 2@{address}/private/spaced"),
        format!("http://{address}/private/query?private_token={PASSWORD}"),
    ];
    scratch.write("list.txt", urls.join("\n")).write("ragged.csv", format!("{0},a\n{0},b\n{0},c", urls[0]));
    let found = report(portfolio(&scratch, &["--list", "list.txt"]));
    assert_eq!((&found["total"]["counted"], &found["total"]["failed"]), (&json!(1), &json!(4)));
    assert!(!found.to_string().contains("cache"), "{found}");
    let extras: [&[&str]; 4] =
        [&[], &["--shard", "1/1"], &["--write-list", "../out.csv"], &["--list", "ragged.csv"]];
    for extra in extras {
        let run = portfolio(&scratch, &[&["--list", "list.txt"], extra].concat());
        assert!(!(run.stdout + &run.stderr).contains(PASSWORD), "{extra:?}");
    }
    for file in files_under(&scratch.home().join("cache")).into_iter().chain([scratch.home().join("out.csv")])
    {
        let content =
            format!("{} {}", file.display(), String::from_utf8_lossy(&std::fs::read(&file).unwrap()));
        assert!(!content.contains(PASSWORD), "{}", file.display());
    }

    let helper =
        format!("[credential]\nhelper = \"!f() {{ echo username=me; echo password={PASSWORD}; }}; f\"\n");
    scratch.write("../.gitconfig", helper).write("list.txt", format!("http://{address}/private/app"));
    portfolio(&scratch, &["--list", "list.txt"]).ok();
}

#[test]
fn a_server_that_hangs_refuses_or_asks_for_a_login_costs_one_row() {
    let scratch = Scratch::new();
    scratch.repo("../served/acme/app", 20);
    scratch.git(&["init", "-q", "--bare", "../served/acme/empty"]);
    let address = Server::git(&scratch).address;
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let rude = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (silent_at, rude_at) = (silent.local_addr().unwrap(), rude.local_addr().unwrap());
    std::thread::spawn(move || rude.incoming().for_each(drop));
    let list = format!(
        "url,rev\nhttp://{silent_at}/acme/hung,\nhttp://{rude_at}/acme/rude,\nhttp://{address}/private/app,\n\
         http://{address}/acme/empty,\nhttp://{address}/acme/app,--output=x\nhttp://{address}/acme/app,main\n"
    );
    let run = portfolio(scratch.write("list.csv", list), &["--list", "list.csv", "--timeout", "4"]);
    assert_eq!(run.status, 3);
    let found = report(run);
    for (row, cause) in rows(&found).iter().zip([
        "timed out",
        "unable to access",
        "prompts disabled",
        "empty",
        "unknown revision",
    ]) {
        assert!(row["error"].as_str().is_some_and(|error| error.contains(cause)), "{row}");
    }
    assert_eq!(found["total"]["counted"], 1);
}

#[test]
fn an_organisation_is_listed_page_by_page_and_its_token_stays_with_the_api() {
    let scratch = Scratch::new();
    ["app", "fork", "old", "web"].iter().for_each(|name| scratch.repo(&format!("../served/acme/{name}"), 10));
    let git = Server::git(&scratch);
    let host = git.address.clone();
    let api = Server::start(move |request, _| {
        let repo = |name: &str| {
            let url = format!("http://{host}/acme/{name}");
            json!({"full_name": format!("acme/{name}"), "clone_url": url, "fork": name == "fork", "archived": name == "old"})
        };
        let page =
            |names: [&str; 2], link: &str| reply(200, json!(names.map(repo)).to_string(), "Link", link);
        match request.url().split('?').next().unwrap() {
            "/orgs/acme/repos" => page(["web", "fork"], "</second>; rel=\"next\""),
            "/second" | "/users/ada/repos" => page(["app", "old"], ""),
            "/orgs/stray/repos" => page(["app", "old"], &format!("<http://{host}/second>; rel=\"next\"")),
            _ => reply(404, r#"{"message": "Not Found"}"#, "Link", ""),
        }
    });
    let base = format!("http://{}", api.address);
    let scan = |args: &[&str]| portfolio(&scratch, &[&["--github-api", &base, "--github"], args].concat());
    assert_eq!(names(&report(scan(&["acme"]))), ["acme/app", "acme/web"]);
    assert_eq!(names(&report(scan(&["ada"]))), ["acme/app"]);
    assert_eq!(report(scan(&["acme", "--forks", "--archived"]))["total"]["counted"], 4);
    scan(&["nobody"]).refused(&["orgs/nobody", "404"]);
    scan(&["stray"]).refused(&["another origin"]);
    assert!(api.seen.lock().unwrap().iter().all(|(_, login)| *login == format!("Bearer {TOKEN}")));
    assert!(git.seen.lock().unwrap().iter().all(|(path, login)| login.is_empty() && path != "/second"));
}

#[test]
fn a_group_is_listed_with_its_subgroups() {
    let scratch = Scratch::new();
    let api = Server::start(|_, _| {
        let project = |path: &str, upstream: Value| {
            let (http, ssh) =
                (format!("https://example.com/{path}.git"), format!("git@example.com:{path}.git"));
            json!({"path_with_namespace": path, "http_url_to_repo": http, "ssh_url_to_repo": ssh, "forked_from_project": upstream})
        };
        let projects =
            [project("acme/shop/core/api", Value::Null), project("acme/shop/fork", json!({"id": 1}))];
        reply(200, json!(projects).to_string(), "Link", "")
    });
    let base = format!("http://{}/api/v4", api.address);
    portfolio(
        &scratch,
        &["--gitlab", "acme/shop", "--gitlab-api", &base, "--ssh", "--write-list", "list.csv"],
    )
    .ok();
    let list = std::fs::read_to_string(scratch.root().join("list.csv")).unwrap();
    let rows: Vec<_> =
        list.lines().skip(1).map(|line| line.rsplit_once(',').unwrap().0.trim_end_matches(',')).collect();
    assert_eq!(rows, ["git@example.com:acme/shop/core/api.git,acme/shop/core/api,,,acme/shop/core"]);
    assert!(
        api.seen.lock().unwrap()[0]
            .0
            .starts_with("/api/v4/groups/acme%2Fshop/projects?include_subgroups=true")
    );
}
