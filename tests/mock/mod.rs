//! A stand-in for GitHub on 127.0.0.1: comments and labels with paging, files to download, and faults on request.

pub mod git;
pub mod job;
pub mod report;

use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use tiny_http::{Header, Request, Response, Server};

pub const TOKEN: &str = "ghs_only0for0these0tests";
pub const BOT: &str = "github-actions[bot]";
/// Where an Enterprise host has its API, and the repository under that.
const API: &str = "/api/v3";
const REPOSITORY: &str = "/api/v3/repos/acme/shop/";
const LONGEST_COMMENT: usize = 65_536;

pub struct Mock {
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    pub comments: Vec<Value>,
    pub labels: Vec<String>,
    /// The person whose token it is. The workflow's own has none.
    pub person: Option<String>,
    pub is_read_only: bool,
    /// Each is the answer to the next request with its method.
    pub faults: VecDeque<Fault>,
    pub downloads: BTreeMap<String, Vec<u8>>,
    /// A private repository, served over git's protocol.
    pub repository: Option<std::path::PathBuf>,
    /// Each request, as `METHOD /path`.
    pub requests: Vec<String>,
}

pub struct Fault {
    pub method: &'static str,
    pub answer: Answer,
    /// Whether the request has its effect all the same, as behind a gateway that times out.
    pub takes_effect: bool,
}

pub struct Answer {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn json(status: u16, body: Value) -> Self {
        Self { status, headers: Vec::new(), body: body.to_string().into() }
    }

    pub fn refusal(status: u16, message: &str) -> Self {
        Self::json(status, json!({ "message": message }))
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }
}

impl Mock {
    pub fn start() -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let mock = Self { server: server.clone(), state: Arc::default() };
        let (state, origin) = (mock.state.clone(), mock.origin());
        std::thread::spawn(move || {
            for mut request in server.incoming_requests() {
                let answer = state.lock().unwrap().receive(&mut request, &origin);
                let mut response = Response::from_data(answer.body).with_status_code(answer.status);
                for (name, value) in answer.headers {
                    response.add_header(Header::from_bytes(name, value).unwrap());
                }
                let _ = request.respond(response);
            }
        });
        mock
    }

    pub fn origin(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn api(&self) -> String {
        self.origin() + API
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn fail(&self, method: &'static str, answer: Answer) {
        self.state().faults.push_back(Fault { method, answer, takes_effect: false });
    }

    /// The bodies of the comments by `login`.
    pub fn comments_by(&self, login: &str) -> Vec<String> {
        let state = self.state();
        let own = state.comments.iter().filter(|comment| comment["user"]["login"] == login);
        own.map(|comment| comment["body"].as_str().unwrap().to_owned()).collect()
    }

    /// The action's comment, after checking that there is exactly one.
    #[track_caller]
    pub fn comment(&self) -> String {
        let [body] = self.comments_by(BOT).try_into().unwrap();
        body
    }

    pub fn count(&self, method: &str) -> usize {
        self.state().requests.iter().filter(|request| request.starts_with(method)).count()
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn header(request: &Request, name: &'static str) -> String {
    let found = request.headers().iter().find(|header| header.field.equiv(name));
    found.map(|header| header.value.to_string()).unwrap_or_default()
}

impl State {
    pub fn add_comment(&mut self, login: &str, body: &str) -> Value {
        let id = self.comments.last().map_or(1, |last| last["id"].as_u64().unwrap() + 1);
        let kind = if login.ends_with("[bot]") { "Bot" } else { "User" };
        let comment = json!({ "id": id, "body": body, "user": { "login": login, "type": kind } });
        self.comments.push(comment.clone());
        comment
    }

    fn receive(&mut self, request: &mut Request, origin: &str) -> Answer {
        let (method, url) =
            (request.method().to_string(), url::Url::parse(&format!("{origin}{}", request.url())).unwrap());
        self.requests.push(format!("{method} {}", request.url()));
        let mut body = Vec::new();
        request.as_reader().read_to_end(&mut body).unwrap();
        if let Some(bytes) = self.downloads.get(url.path()) {
            return Answer { status: 200, headers: Vec::new(), body: bytes.clone() };
        }
        if !url.path().starts_with(API) {
            return self
                .repository
                .as_ref()
                .map_or(Answer::refusal(404, "Not Found"), |path| git::serve(path, request, &body));
        }
        if header(request, "Authorization") != format!("Bearer {TOKEN}")
            || header(request, "User-Agent").is_empty()
        {
            return Answer::refusal(401, "Bad credentials");
        }
        let body = serde_json::from_slice(&body).unwrap_or_default();
        match self.faults.pop_front_if(|fault| fault.method == method) {
            Some(fault) if !fault.takes_effect => fault.answer,
            fault => {
                let answer = self.route(&method, &url, &body);
                fault.map_or(answer, |fault| fault.answer)
            }
        }
    }

    fn route(&mut self, method: &str, url: &url::Url, body: &Value) -> Answer {
        let denied = Answer::refusal(403, "Resource not accessible by integration");
        let path: Vec<_> = url.path().strip_prefix(REPOSITORY).unwrap_or(url.path()).split('/').collect();
        let labels: Vec<_> = self.labels.iter().map(|name| json!({ "name": name })).collect();
        let text = body["body"].as_str().unwrap_or_default();
        let place = |id: &str| {
            self.comments.iter().position(|comment| comment["id"] == id.parse::<u64>().unwrap()).unwrap()
        };
        match (method, &path[..]) {
            ("GET", [.., "user"]) => {
                self.person.as_ref().map_or(denied, |login| Answer::json(200, json!({ "login": login })))
            }
            ("GET", ["issues", "7", "comments"]) => page(&self.comments, url),
            ("GET", ["issues", "7", "labels"]) => page(&labels, url),
            ("GET", ["commits", _, "pulls"]) => page(&[json!({ "number": 7, "labels": labels })], url),
            _ if self.is_read_only => denied,
            _ if text.chars().count() > LONGEST_COMMENT => Answer::refusal(422, "Body is too long"),
            ("POST", ["issues", "7", "comments"]) => {
                Answer::json(201, self.add_comment(&self.person.clone().unwrap_or(BOT.into()), text))
            }
            ("PATCH", ["issues", "comments", id]) => {
                let place = place(id);
                self.comments[place]["body"] = text.into();
                Answer::json(200, self.comments[place].clone())
            }
            ("DELETE", ["issues", "comments", id]) => {
                let place = place(id);
                self.comments.remove(place);
                Answer { status: 204, headers: Vec::new(), body: Vec::new() }
            }
            ("POST", ["issues", "7", "labels"]) => {
                self.labels.extend(
                    body["labels"].as_array().unwrap().iter().map(|name| name.as_str().unwrap().to_owned()),
                );
                Answer::json(200, json!([]))
            }
            ("DELETE", ["issues", "7", "labels", name]) => {
                self.labels.retain(|label| label.replace('/', "%2F").replace(' ', "%20") != *name);
                Answer::json(200, json!([]))
            }
            _ => Answer::refusal(404, "Not Found"),
        }
    }
}

fn page(items: &[Value], url: &url::Url) -> Answer {
    let parameter = |name, usual| {
        url.query_pairs().find(|(key, _)| key == name).map_or(usual, |(_, value)| value.parse().unwrap())
    };
    let (size, number): (usize, usize) = (parameter("per_page", 30).min(100), parameter("page", 1));
    let answer = Answer::json(200, items.iter().skip((number - 1) * size).take(size).cloned().collect());
    let next =
        format!("<{}?per_page={size}&page={}>; rel=\"next\"", &url[..url::Position::AfterPath], number + 1);
    if number * size < items.len() { answer.with("Link", &next) } else { answer }
}
