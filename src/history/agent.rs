//! The traces that AI agents leave in commit messages and in trees.

use super::identity::{Actor, Identity};
use gix::bstr::ByteSlice;

/// 1 January 2021, in days since 1970. No sign before it can be an agent's.
pub(super) const FIRST_DAY: i64 = 18_628;

/// Files and folders, from the top of a project, that hold instructions for an agent.
pub const INSTRUCTION_PATHS: &[&str] = &[
    ".agents",
    ".aider.conf.yml",
    ".bolt",
    ".claude",
    ".clinerules",
    ".codex",
    ".cursor",
    ".cursorrules",
    ".gemini",
    ".github/copilot-instructions.md",
    ".github/instructions",
    ".junie",
    ".kiro",
    ".opencode",
    ".roo",
    ".specify",
    ".windsurf",
    ".windsurfrules",
    "AGENT.md",
    "AGENTS.md",
    "CLAUDE.md",
    "CRUSH.md",
    "GEMINI.md",
    "QWEN.md",
    "WARP.md",
    "agents.md",
    "claude.md",
    "replit.md",
];

/// How a line starts when an agent wrote the commit, in lower case.
const MARKS: &[&str] = &[
    "🤖 generated with",
    "💘 generated with",
    "generated with [claude",
    "generated with claude",
    "generated with [devin",
    "made-with: cursor",
    "claude-session:",
    "amp-thread",
    "agent-logs-url:",
    "replit-commit-author: agent",
    "aider: ",
];

/// Trailers that name a tool, which may or may not be an agent.
const TOOL_TRAILERS: [&str; 3] = ["generated-by:", "assisted-by:", "ai-assisted:"];
/// The words that make it one.
const AGENT_WORDS: &[&str] = &[
    "ai", "aider", "chatgpt", "claude", "codex", "copilot", "cursor", "gemini", "gpt", "llm", "true", "yes",
];

/// What a commit message says of who wrote the commit.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Credits {
    pub co_authors: Vec<Identity>,
    pub marked_by_agent: bool,
}

/// Reads every line, since squash merges leave trailers in the middle of a message.
pub(super) fn credits(message: &[u8]) -> Credits {
    let mut credits = Credits::default();
    for line in message.lines().map(<[u8]>::trim_ascii) {
        let after = |start: &str| {
            line.split_at_checked(start.len())
                .filter(|(head, _)| head.eq_ignore_ascii_case(start.as_bytes()))
                .map(|(_, rest)| rest)
        };
        if let Some(who) = after("co-authored-by:").or_else(|| after("co-developed-by:")) {
            let who = who.to_str_lossy();
            let bare = || who.rsplit_once(' ').filter(|(_, email)| email.contains('@'));
            let (name, email) = who.split_once('<').or_else(bare).unwrap_or((&who, ""));
            let email = email.split('>').next().unwrap_or_default();
            let who = Identity { name: name.trim().trim_matches('"').into(), email: email.trim().into() };
            // A line with no address may be a sentence about trailers.
            credits
                .co_authors
                .extend((who.email.contains('@') || who.actor() == Actor::Agent).then_some(who));
        } else if let Some(tool) = TOOL_TRAILERS.into_iter().find_map(after) {
            let is_agent =
                |word: &[u8]| AGENT_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
            credits.marked_by_agent |= tool.split(|byte| !byte.is_ascii_alphabetic()).any(is_agent);
        } else {
            credits.marked_by_agent |= MARKS.iter().any(|mark| after(mark).is_some());
        }
    }
    credits
}

/// Whether the tree has any of the [`INSTRUCTION_PATHS`].
pub fn has_instructions(tree: &gix::Tree<'_>) -> bool {
    INSTRUCTION_PATHS.iter().any(|path| tree.lookup_entry(path.split('/')).is_ok_and(|entry| entry.is_some()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_tool_trailer_must_name_an_agent() {
        let marked =
            |trailer: &str| super::credits(format!("Work\n\n{trailer}\n").as_bytes()).marked_by_agent;
        assert_eq!(["Generated-by: protoc 3.6", "AI-assisted: no"].map(marked), [false, false]);
        assert_eq!(["Assisted-by: GPT-5", "AI-assisted: yes"].map(marked), [true, true]);
    }
}
