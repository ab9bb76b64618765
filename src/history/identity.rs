//! Telling people from bots and AI agents, and one person's aliases from another's.

use rustc_hash::FxHashMap;

/// A name and an email as git has them.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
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
/// Mailboxes that only automation has.
const BOT_MAILBOXES: [&str; 4] = ["ci", "action", "actions", "github-actions"];
/// Automation with a name that people have too, told apart by a builder's address.
const SHARED_BOT_NAMES: [&str; 2] = ["runner", "travis"];
/// Mailboxes that many people share.
const PLACEHOLDER_MAILBOXES: [&str; 5] = ["noreply", "no-reply", "none", "you", "devnull"];
/// Names that tools fill in, which say nothing about who wrote a commit. As [`letters`] gives them.
const PLACEHOLDER_NAMES: &[&str] = &["yourname", "unknown", "root", "admin", "user", "ubuntu", "noauthor"];

impl Identity {
    pub fn actor(&self) -> Actor {
        let (name, email) = (self.name.to_lowercase(), self.email.to_lowercase());
        let account = name.trim_end_matches("[bot]").trim();
        let mailbox = email.split('@').next().unwrap_or_default();
        let is_machine = is_machine(&name, mailbox)
            || self.name.split(' ').skip(1).any(|word| word == "CI")
            || SHARED_BOT_NAMES.contains(&account)
                && (email.contains("-ci.")
                    || email.contains(".local")
                    || mailbox.starts_with("build")
                    || mailbox == "runner");
        let first_word = account.split([' ', '-', '/']).next().unwrap_or_default();
        let is_agent = AGENT_ACCOUNTS.contains(&account)
            || AGENT_EMAILS
                .iter()
                .any(|known| email == *known || known.starts_with('+') && email.ends_with(known))
            || AGENT_NAMES.contains(&first_word)
                && (is_machine || matches!(mailbox, "" | "noreply" | "no-reply" | "agent" | "assistant"));
        // Review bots leave suggestions, which says little about how the code was written.
        let is_reviewer = account.contains("autofix") || account.contains("code-assist");
        if is_agent && !is_reviewer {
            Actor::Agent
        } else if is_machine || is_agent || BOT_NAMES.contains(&account) || self.name.ends_with("Bot") {
            Actor::Bot
        } else {
            Actor::Person
        }
    }

    /// What it shares with the same person's other identities: its name, its address and its GitHub login.
    fn keys(&self) -> impl Iterator<Item = String> {
        let email = self.email.to_lowercase();
        let login =
            email.strip_suffix("@users.noreply.github.com").and_then(|mailbox| mailbox.rsplit('+').next());
        let names = [Some(letters(&self.name)), login.map(letters)].into_iter().flatten();
        let is_own =
            email.split_once('@').is_some_and(|(mailbox, _)| !PLACEHOLDER_MAILBOXES.contains(&mailbox));
        names
            .filter(|name| !name.is_empty() && !PLACEHOLDER_NAMES.contains(&name.as_str()))
            .chain(is_own.then_some(email))
    }
}

/// Whether a name and mailbox, in lower case, are those of an account for automation.
fn is_machine(name: &str, mailbox: &str) -> bool {
    let ends_in_bot = |text: &str| {
        let last = text.trim_end_matches([']', ')']).rsplit([' ', '-', '_', '.', '[', '(']).next();
        matches!(last, Some("bot" | "robot" | "automation"))
    };
    // Jenkins is a surname too: one that follows a space, or that its owner's mailbox has beside more.
    let is_jenkins = name == "jenkins" && (mailbox == name || !mailbox.contains(name))
        || !name.contains(' ')
            && (name.starts_with("jenkins-") || name.ends_with("-jenkins") && name.matches('-').count() > 1);
    ends_in_bot(name)
        || ends_in_bot(mailbox)
        || is_jenkins
        || name.ends_with("-ci")
        || BOT_MAILBOXES.contains(&mailbox)
}

/// `adalovelace`, of `Ada Lovelace` and of `ada.lovelace`.
fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// For each identity, the first one that is the same person: one that shares a key with it, by any chain.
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
        for key in identity.keys() {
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
            ("Travis CI User", "travis@example.org", Actor::Bot),
            ("Jenkins", "developers@example.com", Actor::Bot),
            ("shop-deploy-jenkins", "developers@example.com", Actor::Bot),
            ("Weblate (bot)", "hosted@example.com", Actor::Bot),
            ("mango", "actions@github.com", Actor::Bot),
            ("Sam Jenkins", "jenkins@example.com", Actor::Person),
            ("sam-jenkins", "sam@example.com", Actor::Person),
            ("Jenkins", "sam.jenkins@example.com", Actor::Person),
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

    #[test]
    fn a_name_is_the_same_however_it_is_spaced_and_as_a_github_login() {
        let aliases =
            [("A One", "a@x"), ("a.one", "b@x"), ("AOne", "1+ao1@users.noreply.github.com"), ("ao1", "c@x")];
        assert_eq!(merge(&aliases.map(|(name, email)| identity(name, email))), [0; 4]);
    }
}
