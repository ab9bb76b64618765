//! GitHub: its pull requests, and what a workflow's runner gives and takes.

pub mod checkout;
pub mod event;
pub mod inputs;
pub mod pulls;
pub mod runner;

/// The environment variable `name`, unless it is blank. An input that is left out arrives blank.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
