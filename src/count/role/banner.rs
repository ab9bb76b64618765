//! The comment with which a released script or style sheet begins.

/// No banner is longer, licence text included.
const LONGEST: usize = 1500;

/// Words that claim a copyright or grant a licence.
const LEGAL: [&str; 6] = ["copyright", "(c)", "©", "license", "licence", " mit"];

/// An opening comment that claims a copyright or grants a licence.
#[derive(Debug)]
pub struct Banner {
    /// In lower case.
    pub text: String,
    /// Releases state their version. A project's own sources seldom do.
    pub has_version: bool,
}

impl Banner {
    pub fn of(text: &[u8]) -> Option<Self> {
        let head = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
        let head =
            head.trim_start().trim_start_matches("@charset \"UTF-8\";").trim_start_matches(';').trim_start();
        let comment = if head.starts_with("/*") {
            head.split("*/").next()?.to_lowercase()
        } else {
            head.lines()
                .take_while(|line| line.starts_with("//"))
                .collect::<Vec<_>>()
                .join("\n")
                .to_lowercase()
        };
        if !LEGAL.iter().any(|word| comment.contains(word)) {
            return None;
        }
        // Licences have versions of their own, but never of three numbers, and not on the line with the name.
        let is_legal = |line: &str| {
            ["licen", "gpl", "apache", "version 2.0", "cc by"].iter().any(|word| line.contains(word))
        };
        let has_version = comment.lines().any(|line| {
            line.split([' ', '\t', ',', '(', ')', '@', '-', ':']).any(|word| {
                let numbers = word.trim_start_matches('v').trim_end_matches('.').split('.');
                let count = numbers
                    .map(|number| number.parse::<u8>().map(|_| 1))
                    .sum::<Result<usize, _>>()
                    .unwrap_or(0);
                count == 3
                    || count == 2 && !is_legal(line) && (word.starts_with('v') || line.contains("version"))
            })
        });
        Some(Self { text: comment, has_version })
    }
}
