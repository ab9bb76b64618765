//! Lists of patterns in gitignore syntax, matched as git does and with nothing to compile.

use super::path;
use gix::glob::pattern::Case;
use gix::glob::{Pattern, wildmatch};

/// Patterns in order, each with a value.
#[derive(Debug, Clone)]
pub struct Patterns<T> {
    /// For each pattern, the [`signature`] that a matching name must have. One AND rules out most.
    needs: Vec<u128>,
    rules: Vec<(Pattern, T)>,
}

impl<T> Default for Patterns<T> {
    fn default() -> Self {
        Self { needs: Vec::new(), rules: Vec::new() }
    }
}

impl<T> FromIterator<(Pattern, T)> for Patterns<T> {
    fn from_iter<I: IntoIterator<Item = (Pattern, T)>>(rules: I) -> Self {
        let rules: Vec<_> = rules.into_iter().collect();
        Self { needs: rules.iter().map(|(pattern, _)| needs(&pattern.text)).collect(), rules }
    }
}

impl<T> Patterns<T> {
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// The patterns that match `path`, last first.
    pub fn matches<'a>(&'a self, path: &str, is_folder: bool) -> impl Iterator<Item = &'a (Pattern, T)> {
        let name = path::split(path).1;
        let start = Some(path.len() - name.len()).filter(|&start| start > 0);
        let lacks = !signature(name.as_bytes());
        let mut end = self.needs.len();
        let plausible = std::iter::from_fn(move || {
            end = self.needs[..end].iter().rposition(|needs| needs & lacks == 0)?;
            Some(&self.rules[end])
        });
        plausible.filter(move |(pattern, _)| {
            let mode = wildmatch::Mode::NO_MATCH_SLASH_LITERAL;
            pattern.matches_repo_relative_path(path.into(), start, Some(is_folder), Case::Sensitive, mode)
        })
    }

    /// The value of the last pattern that matches.
    pub fn get(&self, path: &str, is_folder: bool) -> Option<&T> {
        self.matches(path, is_folder).next().map(|(_, value)| value)
    }
}

impl Patterns<bool> {
    /// The lines of an ignore file. The value is `false` for a line that starts with `!`.
    pub fn from_lines(text: &str) -> Self {
        let patterns = gix::ignore::parse(text.as_bytes(), false);
        patterns.map(|(pattern, ..)| (pattern.clone(), !pattern.is_negative())).collect()
    }
}

/// The signature of the literal parts of the last name in a pattern, outside any classes and escapes.
fn needs(pattern: &[u8]) -> u128 {
    let after = |text: &[u8], mark: u8| text.iter().rposition(|&byte| byte == mark).map_or(0, |at| at + 1);
    let plain = pattern.iter().position(|byte| matches!(byte, b'[' | b'\\')).unwrap_or(pattern.len());
    let special = after(pattern, b']').max(after(pattern, b'\\')).max(plain);
    // A `**` can match across a slash, which leaves what precedes it out of the name.
    let name = after(pattern, b'/').max(pattern.windows(2).rposition(|pair| pair == b"**").unwrap_or(0));
    let parts = [&pattern[name.min(plain)..plain], &pattern[name.max(special)..]];
    let literals = parts.into_iter().flat_map(|part| part.split(|byte| b"*?[".contains(byte)));
    literals.fold(0, |needs, literal| needs | signature(literal))
}

/// The bytes of `text` as a set of 64 bits, and above them its pairs of neighbours.
fn signature(text: &[u8]) -> u128 {
    // Letters collide with neither digits nor dots.
    let bytes = text.iter().fold(0_u64, |set, byte| set | 1 << (byte & 31 | (byte & 64) >> 1));
    let pairs = text
        .windows(2)
        .fold(0_u64, |set, pair| set | 1 << (pair[0].wrapping_mul(11).wrapping_add(pair[1]) % 64));
    u128::from(pairs) << 64 | u128::from(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_never_hides_a_match() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |pieces: &[&str]| -> String {
            (0..random.usize(1..6)).map(|_| pieces[random.usize(..pieces.len())]).collect()
        };
        for _ in 0..20_000 {
            let line = text(&["a", "b", ".", "/", "*", "**", "?", "[ab]", "[!/]", "\\a", "[", "]", "\\"]);
            let path = text(&["a", "b", ".", "a/b", "b/a", "]", "*"]);
            let quick = Patterns::from_lines(&line);
            let plain = Patterns { needs: vec![0; quick.needs.len()], ..quick.clone() };
            assert_eq!(quick.get(&path, true), plain.get(&path, true), "{line} on {path}");
        }
    }
}
