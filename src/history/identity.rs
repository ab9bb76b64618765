//! Telling people from bots and AI agents, and one person's aliases from another's.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A name and an email as git has them.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub email: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    Person,
    /// Automation that nobody spends a day on, such as dependency updates.
    Bot,
    /// An AI that writes code at a person's request.
    Agent,
}

/// Account names that only agents have, without any `[bot]`.
const AGENT_ACCOUNTS: &[&str] = &[
    "amazon-q-developer",
    "anthropic-code-agent",
    "charliecreates",
    "chatgpt-codex-connector",
    "claude code",
    "codegen-sh",
    "copilot",
    "copilot-swe-agent",
    "cursor agent",
    "cursoragent",
    "devin ai",
    "devin-ai-integration",
    "factory-droid",
    "gemini-cli",
    "github copilot",
    "google-labs-jules",
    "gpt-engineer-app",
    "jetbrains-junie",
    "kiro-agent",
    "lovable",
    "lovable-dev",
    "openai codex",
    "openai-code-agent",
    "opencode",
    "opencode-agent",
    "openhands",
    "openhands bot",
    "qwen-coder",
    "replit agent",
    "roo code",
    "roomote",
    "sweep-ai",
];
/// Names that people have too, and that mean an agent only on a machine's account.
const AGENT_NAMES: &[&str] = &[
    "aider", "amp", "chatgpt", "claude", "cline", "codex", "crush", "cursor", "devin", "droid", "gemini",
    "goose", "gpt", "jules", "junie", "kimi", "kiro", "v0", "windsurf",
];
/// Whole addresses, or with a leading `+` their endings. The makers' staff share the domains.
const AGENT_EMAILS: &[&str] = &[
    "+copilot@users.noreply.github.com",
    "agent@replit.com",
    "agent@warp.dev",
    "aider@aider.chat",
    "amp@ampcode.com",
    "claude-code@anthropic.com",
    "claude@anthropic.com",
    "codex@openai.com",
    "copilot@github.com",
    "crush@charm.land",
    "cursoragent@cursor.com",
    "no-reply@anthropic.com",
    "noreply@aider.chat",
    "noreply@anthropic.com",
    "noreply@cursor.com",
    "noreply@openai.com",
    "noreply@opencode.ai",
    "openhands@all-hands.dev",
    "shelley@exe.dev",
];
/// Automation whose name does not end in the word `bot`.
const BOT_NAMES: &[&str] = &[
    "allcontributors",
    "azure pipelines",
    "bors",
    "circleci",
    "dependabot",
    "dependabot-preview",
    "dependabot-support",
    "github",
    "github action",
    "github actions",
    "github-action",
    "github-actions",
    "gitlab ci",
    "greenkeeper",
    "greenkeeperio-bot",
    "imgbotapp",
    "pre-commit-ci",
    "renovate",
    "scala steward",
    "scala-steward",
    "semantic-release",
    "transifex",
    "travis ci",
    "travis-ci",
    "weblate",
    "hosted weblate",
    "crowdin",
];
/// Automation with a name that people have too, told apart by a mailbox of the same name or a builder's.
const SHARED_BOT_NAMES: [&str; 3] = ["jenkins", "runner", "travis"];
/// Names that tools fill in, which say nothing about who wrote a commit.
const PLACEHOLDER_NAMES: &[&str] =
    &["your name", "unknown", "root", "admin", "user", "ubuntu", "(no author)"];

impl Identity {
    pub fn actor(&self) -> Actor {
        let (name, email) = (self.name.to_lowercase(), self.email.to_lowercase());
        let account = name.trim_end_matches("[bot]").trim();
        let mailbox = email.split('@').next().unwrap_or_default();
        let ends_in_bot = |text: &str| {
            matches!(text.rsplit([' ', '-', '_', '.']).next(), Some("bot" | "robot" | "automation"))
        };
        let machine = name.ends_with("[bot]")
            || mailbox.ends_with("[bot]")
            || ends_in_bot(account)
            || ends_in_bot(mailbox)
            || mailbox == "ci"
            || self.name.ends_with(" CI")
            || account.ends_with("-ci")
            || SHARED_BOT_NAMES.contains(&account)
                && (email.contains("-ci.")
                    || email.contains(".local")
                    || mailbox.starts_with("build")
                    || mailbox == account && account != "travis");
        let first_word = account.split([' ', '-', '/']).next().unwrap_or_default();
        // Review bots leave suggestions, which says little about how the code was written.
        let reviewer = account.contains("autofix") || account.contains("code-assist");
        let agent = AGENT_ACCOUNTS.contains(&account)
            || AGENT_EMAILS
                .iter()
                .any(|known| email == *known || known.starts_with('+') && email.ends_with(known))
            || AGENT_NAMES.contains(&first_word)
                && (machine || matches!(mailbox, "" | "noreply" | "no-reply" | "agent" | "assistant"));
        if agent && !reviewer {
            Actor::Agent
        } else if machine || agent || BOT_NAMES.contains(&account) || self.name.ends_with("Bot") {
            Actor::Bot
        } else {
            Actor::Person
        }
    }
}

/// For each identity, the first one that is the same person: one that shares its email or name, by any chain.
pub fn merge(identities: &[Identity]) -> Vec<usize> {
    let mut leader: Vec<usize> = (0..identities.len()).collect();
    let find = |leader: &mut [usize], mut index: usize| {
        while leader[index] != index {
            leader[index] = leader[leader[index]];
            index = leader[index];
        }
        index
    };
    let mut seen = FxHashMap::default();
    for (index, identity) in identities.iter().enumerate() {
        let (name, email) = (identity.name.to_lowercase(), identity.email.to_lowercase());
        let named = !name.is_empty() && !PLACEHOLDER_NAMES.contains(&name.as_str());
        let addressed = email.contains('@')
            && !["noreply@", "no-reply@", "none@", "you@", "devnull@"]
                .iter()
                .any(|shared| email.starts_with(shared));
        for key in [named.then_some(name), addressed.then_some(email)].into_iter().flatten() {
            let earlier = *seen.entry(key).or_insert(index);
            let (a, b) = (find(&mut leader, earlier), find(&mut leader, index));
            leader[a.max(b)] = a.min(b);
        }
    }
    (0..identities.len()).map(|index| find(&mut leader, index)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identity(name: &str, email: &str) -> Identity {
        Identity { name: name.into(), email: email.into() }
    }

    #[test]
    fn lookalikes_of_bots_and_agents_are_people() {
        for (name, email, actor) in [
            ("Claude Opus 4.5", "noreply@anthropic.com", Actor::Agent),
            ("Copilot", "1+Copilot@users.noreply.github.com", Actor::Agent),
            ("cursor[bot]", "2+cursor[bot]@users.noreply.github.com", Actor::Agent),
            ("dependabot[bot]", "3+dependabot[bot]@users.noreply.github.com", Actor::Bot),
            ("Release Bot", "releases@example.com", Actor::Bot),
            ("gemini-code-assist[bot]", "4@example.com", Actor::Bot),
            ("Claude Example", "claude@example.com", Actor::Person),
            ("Devin", "1+devin@users.noreply.github.com", Actor::Person),
            ("Travis", "travis@example.com", Actor::Person),
            ("Wei Ci", "wei.ci@example.com", Actor::Person),
            ("Example CI", "builds@example.com", Actor::Bot),
            ("Talbot", "talbot@example.com", Actor::Person),
        ] {
            assert_eq!(identity(name, email).actor(), actor, "{name}");
        }
    }

    #[test]
    fn aliases_merge_through_a_chain_but_not_through_placeholders() {
        let aliases = [("A One", "a@x"), ("ao", "a@y"), ("a one", "A@Y"), ("root", "b@x"), ("root", "c@x")];
        assert_eq!(merge(&aliases.map(|(name, email)| identity(name, email))), [0, 0, 0, 3, 4]);
    }
}
