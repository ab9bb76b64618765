//! All that a count takes from a file's bytes.

use super::Language;
use super::language::{self, Detected};
use super::role::Signs;
use super::scan::{self, Scan};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// How a Git LFS pointer begins. It stands for a file that is stored elsewhere.
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// The bytes that the fingerprint covers. Hashing all would add a tenth to a count's time.
const FINGERPRINTED: usize = 2048;

/// It depends on the file's path and bytes alone, so revisions can share it.
#[derive(Debug)]
pub struct Content {
    pub language: Language,
    pub is_guess: bool,
    pub scan: Scan,
    pub signs: Signs,
    pub fingerprint: Fingerprint,
}

/// Equal for equal files.
#[derive(Debug, Clone, Copy)]
pub struct Fingerprint {
    pub hash: u64,
    /// Whether it covers the whole file. If not, an equal one proves nothing.
    pub is_whole: bool,
}

impl Content {
    /// `None` for a binary file, an LFS pointer, or a file in no language. `stated` overrides detection.
    pub fn of(path: &str, bytes: &[u8], stated: Option<Language>) -> Option<Self> {
        let text = scan::text(bytes).filter(|text| !text.starts_with(LFS_POINTER))?;
        let stated = stated.map(|language| Detected { language, is_guess: false });
        let Detected { language, is_guess } = stated.or_else(|| language::detect(path, &text))?;
        let mut scan = scan::scan(language, &text);
        scan.parts.shrink_to_fit();
        let signs = Signs::of(path, language, &text, &scan);
        let hash = xxh3_64_with_seed(&bytes[bytes.len().saturating_sub(FINGERPRINTED)..], bytes.len() as u64);
        let fingerprint = Fingerprint { hash, is_whole: bytes.len() <= FINGERPRINTED };
        Some(Self { language, is_guess, scan, signs, fingerprint })
    }
}
