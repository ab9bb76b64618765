//! Telling people from bots and AI agents.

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
    /// A login such as `docsbot`, which is a bot unless a person has it as an alias.
    LikelyBot,
    /// An AI that writes code at a person's request.
    Agent,
}

/// Account names that only agents have, without any `[bot]`.
const AGENT_ACCOUNTS: &[&str] = &[
    "amazon-q-developer",
    "anthropic-claude",
    "anthropic-code-agent",
    "augment code",
    "charliecreates",
    "chatgpt-codex-connector",
    "claude code",
    "codegen-sh",
    "codex cli",
    "copilot",
    "copilot-swe-agent",
    "cursor agent",
    "cursoragent",
    "devin ai",
    "devin-ai-integration",
    "factory-droid",
    "gemini cli",
    "gemini-cli",
    "github copilot",
    "google-labs-jules",
    "gpt-engineer-app",
    "jetbrains-junie",
    "kilo code",
    "kiro-agent",
    "lovable",
    "lovable-dev",
    "openai codex",
    "openai-code-agent",
    "openai-codex",
    "opencode",
    "opencode-agent",
    "openhands",
    "openhands bot",
    "oz agent",
    "qwen-coder",
    "replit agent",
    "roo code",
    "roomote",
    "sweep-ai",
];
/// Names that people have too, and that mean an agent only on a machine's account.
const AGENT_NAMES: &[&str] = &[
    "aider", "amp", "chatgpt", "claude", "cline", "codex", "continue", "crush", "cursor", "deepseek",
    "devin", "droid", "gemini", "glm", "goose", "gpt", "grok", "jules", "junie", "kimi", "kiro", "mistral",
    "opencode", "qwen", "sisyphus", "v0", "warp", "windsurf",
];
/// Whole addresses, or with a leading `+` their endings. The makers' staff share the domains.
const AGENT_EMAILS: &[&str] = &[
    "+copilot@users.noreply.github.com",
    "agent@replit.com",
    "agent@warp.dev",
    "ai@local",
    "aider@aider.chat",
    "amp@ampcode.com",
    "claude-code@anthropic.com",
    "claude@anthropic.com",
    "clio-agent@sisyphuslabs.ai",
    "codex@openai.com",
    "copilot@github.com",
    "crush@charm.land",
    "cursoragent@cursor.com",
    "gemini-cli@google.com",
    "goose@aaif.dev",
    "junie@jetbrains.com",
    "no-reply@anthropic.com",
    "noreply@aider.chat",
    "noreply@anthropic.com",
    "noreply@cursor.com",
    "noreply@openai.com",
    "noreply@opencode.ai",
    "noreply@vibekanban.com",
    "openhands@all-hands.dev",
    "oz-agent@warp.dev",
    "shelley@exe.dev",
];
/// Automation whose name does not end in the word `bot`.
const BOT_NAMES: &[&str] = &[
    "allcontributors",
    "appveyor",
    "azure devops",
    "azure pipelines",
    "bamboo",
    "bamboo agent",
    "bitbucket pipelines",
    "bors",
    "buildkite",
    "circleci",
    "copybara-service",
    "crowdin",
    "dependabot",
    "dependabot-preview",
    "dependabot-support",
    "github",
    "github action",
    "github actions",
    "github-action",
    "github-actions",
    "gitlab ci",
    "gitlab runner",
    "greenkeeper",
    "greenkeeperio-bot",
    "homu",
    "hosted weblate",
    "imgbotapp",
    "lokalise",
    "maven-release-plugin",
    "mend renovate",
    "mergify",
    "pontoon",
    "pootle",
    "pre-commit-ci",
    "release-please",
    "renovate",
    "scala steward",
    "scala-steward",
    "semantic release",
    "semantic-release",
    "snyk",
    "teamcity",
    "transifex",
    "translatewiki.net",
    "travis ci",
    "travis-ci",
    "weblate",
    "whitesource renovate",
];
/// Mailboxes that only automation has.
const BOT_MAILBOXES: [&str; 7] =
    ["ci", "action", "actions", "github-actions", "builds", "buildmaster", "teamcity"];
/// How the names of builders end.
const BUILDERS: [&str; 4] = [" builds", " buildmaster", " autobuild", " pipelines"];
/// Surnames that end as a bot's login does.
const SURNAMES: [&str; 8] = ["talbot", "abbot", "cabot", "chabot", "barbot", "sobot", "chrobot", "ribot"];
/// Copilot's account for reviews. It shares its name with those that write code.
const COPILOT_REVIEWER: &str = "175728472+copilot@";
/// Automation with a name that people have too, told apart by a builder's address.
const SHARED_BOT_NAMES: [&str; 2] = ["runner", "travis"];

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
        // `GPT-5` and `Gemini 2.5 Pro` are models.
        let has_version =
            account.split([' ', '-']).skip(1).any(|word| word.starts_with(|it: char| it.is_ascii_digit()));
        let is_agent = AGENT_ACCOUNTS.contains(&account)
            || AGENT_EMAILS
                .iter()
                .any(|known| email == *known || known.starts_with('+') && email.ends_with(known))
            || AGENT_NAMES.contains(&first_word)
                && (is_machine
                    || has_version
                    || matches!(mailbox, "" | "noreply" | "no-reply" | "agent" | "assistant"));
        // Review bots leave suggestions, which says little about how the code was written.
        let is_reviewer = account.contains("autofix")
            || account.contains("code-assist")
            || email.starts_with(COPILOT_REVIEWER);
        if is_agent && !is_reviewer {
            Actor::Agent
        } else if is_machine || is_agent || BOT_NAMES.contains(&account) || self.name.ends_with("Bot") {
            Actor::Bot
        } else if name.ends_with("bot")
            && !name.contains(' ')
            && !SURNAMES.iter().any(|it| name.ends_with(it))
        {
            Actor::LikelyBot
        } else {
            Actor::Person
        }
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
        || BUILDERS.iter().any(|ending| name.ends_with(ending))
        // GitLab's access tokens, and Azure DevOps's builders.
        || mailbox.contains("_bot_") || name.contains(" build service") || name.contains(" bot (")
        || name.ends_with("-ci")
        || BOT_MAILBOXES.contains(&mailbox)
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
            ("Copilot", "175728472+Copilot@users.noreply.github.com", Actor::Bot),
            ("openai-codex[bot]", "5+openai-codex[bot]@users.noreply.github.com", Actor::Agent),
            ("anthropic-claude[bot]", "6+anthropic-claude[bot]@users.noreply.github.com", Actor::Agent),
            ("continue[bot]", "7+continue[bot]@users.noreply.github.com", Actor::Agent),
            ("Junie", "junie@jetbrains.com", Actor::Agent),
            ("Oz", "oz-agent@warp.dev", Actor::Agent),
            ("opencode (some-model)", "ai@local", Actor::Agent),
            ("Gemini 2.5 Pro", "gemini@example.com", Actor::Agent),
            ("Junie Example", "junie.example@jetbrains.com", Actor::Person),
            ("docsbot", "docs@example.com", Actor::LikelyBot),
            ("Deploy token", "project_12_bot_4b64@noreply.gitlab.com", Actor::Bot),
            ("Shop Build Service (example)", "", Actor::Bot),
            ("Shop Builds", "shop@example.com", Actor::Bot),
            ("Sam Example", "8+sam-builds@users.noreply.github.com", Actor::Person),
            ("Eva Drobot", "eva@example.com", Actor::Person),
            ("Talbot", "talbot@example.com", Actor::Person),
        ] {
            assert_eq!(identity(name, email).actor(), actor, "{name}");
        }
    }
}
