//! What a licence, or the comments that open a file, say of whose work it is and on what terms.

use super::conventions::{any_of, has, regex};
use crate::count::{Language, scan::outline};
use memchr::memmem;
use once_cell::sync::Lazy;
use regex::bytes::Regex;

/// No banner is longer, licence text included.
const LONGEST: usize = 1500;

/// Parts of every banner, as they are written.
static CUES: Lazy<Regex> = Lazy::new(|| {
    any_of(&[
        "opyright",
        "OPYRIGHT",
        "(c) ",
        "(C) ",
        "©",
        "@version",
        "Original Code",
        "Developed by",
        "opied from",
        "aken from",
        "ored from",
        "rked from",
    ])
});

/// How the lines begin that may come before a banner.
const PREAMBLE: &[&str] = &[
    "#if",
    "#define",
    "#pragma",
    "<?php",
    "package ",
    "namespace ",
    "unit ",
    "declare(",
    "@charset",
    ";",
    "'use ",
    "\"use ",
];

/// Words that claim a copyright or grant a licence.
const LEGAL: [&str; 6] = ["copyright", "(c)", "©", "license", "licence", " mit"];

/// Words of a copyright line that name nobody.
const NOBODY: &str = "copyright the and all rights reserved inc llc ltd gmbh corp corporation present contributors \
    authors author developers team project other others http https www com org net github gmail year name \
    yyyy owner holders software foundation free fsf spdx filecopyrighttext its affiliates portions created written \
    are this file";

/// What comes before the name of an author. The first two are the Mozilla Public License's forms.
const BYLINES: [&str; 7] = [
    "of the original code is",
    "author of this file is",
    "developed by",
    "written by",
    "realized by",
    "@author",
    "author:",
];

/// The families of open licences, each by the phrases that grant or name it.
const FAMILIES: [&[&str]; 10] = [
    &["general public", "gpl", "gplv", "lgpl", "lgplv", "agpl", "agplv"],
    &["apache license", "apache licence", "identifier apache", "org licenses license"],
    &["permission is hereby granted free of charge", "mit license", "license mit", "identifier mit"],
    &["redistribution and use in source", "bsd"],
    &["mozilla public", "mpl"],
    &["permission to use copy modify", "isc license", "identifier isc"],
    &["must not be misrepresented", "zlib license"],
    &["boost software license"],
    &["eclipse public"],
    &["public domain", "unlicense"],
];

/// A set of families of licences.
#[derive(Debug, Clone, Copy, Default)]
pub struct Terms(u16);

impl Terms {
    /// Those that `text`, which is in lower case, mentions.
    pub fn stated_in(text: &str) -> Self {
        let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        let text = format!(" {} ", words.collect::<Vec<_>>().join(" "));
        let is_stated = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(&format!(" {phrase} ")));
        Self(FAMILIES.iter().fold(0, |set, phrases| set << 1 | u16::from(is_stated(phrases))))
    }

    /// Those of a licence's text. Mozilla's mentions the GPL without being it.
    pub fn granted_by(licence: &str) -> Self {
        let title = licence.trim_start().lines().next().filter(|title| title.starts_with("mozilla public"));
        Self::stated_in(title.unwrap_or(licence))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are some, and none is among `own`.
    pub fn depart_from(self, own: Self) -> bool {
        !self.is_empty() && self.0 & own.0 == 0
    }
}

/// The start of a file that may have a banner. Most are the project's own, and are never parsed.
#[derive(Debug)]
pub struct Head {
    language: Language,
    bytes: Box<[u8]>,
}

impl Head {
    /// `None` if it has no cue. A script or style sheet for browsers needs only an opening comment.
    pub fn keep(language: Language, text: &[u8], is_web: bool) -> Option<Self> {
        static CLOSE: Lazy<memmem::Finder> = Lazy::new(|| memmem::Finder::new("*/"));
        let head = &text[..text.len().min(LONGEST)];
        let is_comment =
            || is_web && head.trim_ascii_start().first().is_some_and(|byte| b"/;@".contains(byte));
        let cue = CUES.find(head).map(|cue| cue.end()).or_else(|| is_comment().then_some(0))?;
        let end = CLOSE.find(&head[cue..]).map_or(head.len(), |close| cue + close + 2);
        Some(Self { language, bytes: head[..end].into() })
    }

    /// The rest of the line that first says "copyright", in lower case.
    pub fn first_claim(&self) -> Option<String> {
        let rest = &self.bytes[memmem::find(&self.bytes, b"opyright")? + "opyright".len()..];
        Some(String::from_utf8_lossy(rest.split(|&byte| byte == b'\n').next()?).to_lowercase())
    }

    /// The comments that come before any code.
    pub fn banner(&self) -> Banner {
        let (mut text, mut end) = (String::new(), 0);
        for comment in outline(self.language, &self.bytes).comments {
            let before = String::from_utf8_lossy(self.bytes.get(end..comment.start).unwrap_or_default());
            let mut code = before.lines().map(str::trim).filter(|line| !line.is_empty());
            if !code.all(|line| PREAMBLE.iter().any(|start| line.starts_with(start))) {
                break;
            }
            end = comment.end;
            text += &(String::from_utf8_lossy(&self.bytes[comment]).to_lowercase() + "\n");
        }
        Banner { text }
    }
}

/// The comments that open a file.
#[derive(Debug)]
pub struct Banner {
    /// In lower case.
    pub text: String,
}

impl Banner {
    /// That of a whole file. It is empty if the file has none.
    pub fn of(language: Language, text: &str) -> Self {
        Head::keep(language, text.as_bytes(), true).map_or(Self { text: String::new() }, |head| head.banner())
    }

    /// Whether it claims the work for someone, or grants a licence.
    pub fn is_legal(&self) -> bool {
        LEGAL.iter().any(|word| self.text.contains(word))
    }

    /// The words that name its holders, or else the authors of a work that it licenses.
    pub fn makers(&self) -> Vec<String> {
        let holders = holders(&self.text);
        let byline = BYLINES.iter().find_map(|words| Some(self.text.split_once(words)?.1));
        let Some(rest) = byline.filter(|_| holders.is_empty() && self.is_legal()) else { return holders };
        names(rest.trim_start_matches(':').trim_start().lines().next().unwrap_or(rest))
            .map(str::to_owned)
            .collect()
    }

    /// Whether it gives a web address that has a good part of `stem`, the file's name in lower case.
    pub fn has_home_page(&self, stem: &str) -> bool {
        let mut addresses = self.text.split("://").skip(1).filter_map(|rest| rest.split_whitespace().next());
        addresses.any(|address| {
            stem.as_bytes().windows(6).any(|part| memmem::find(address.as_bytes(), part).is_some())
        })
    }

    /// Releases state their version. A project's own sources seldom do.
    pub fn has_version(&self) -> bool {
        self.text.lines().any(|line| {
            // Licences have versions of their own, but never of three numbers, and not on the line with the name.
            let is_legal = ["licen", "gpl", "apache", "version 2.0", "cc by", "later version"]
                .iter()
                .any(|word| line.contains(word));
            line.split([' ', '\t', ',', '(', ')', '@', '-', ':']).any(|word| {
                let numbers = word.trim_start_matches('v').trim_end_matches('.').split('.');
                let count: Result<usize, _> = numbers.map(|number| number.parse::<u8>().map(|_| 1)).sum();
                count == Ok(3)
                    || count == Ok(2) && !is_legal && (word.starts_with('v') || line.contains("version"))
            })
        })
    }

    /// Whether it says that the code was rewritten from someone else's, whose notice it then has to keep.
    pub fn admits_adapting(&self) -> bool {
        ["ported from", "port of", "translated from", "adapted from", "origin:"]
            .iter()
            .any(|words| self.text.contains(words))
    }

    /// Whether it says that the whole file was copied, and from which repository.
    pub fn admits_copying(&self) -> bool {
        static ADMISSION: Lazy<Regex> = Lazy::new(|| {
            let subject = r"this (file |code |module )?(is|was|has been) (copied|vendored|taken|forked)";
            regex(&format!(
                r"(?m-u)^\W*({subject}|copied|vendored|forked) from\b.*\n?.*https?://(raw\.)?git(hub|lab)"
            ))
        });
        self.text.contains(" from") && ADMISSION.is_match(self.text.as_bytes())
    }
}

/// The words that name the holders in the copyright notices near the top of `text`, which is in lower case.
pub fn holders(text: &str) -> Vec<String> {
    let lines = text.lines().take(40).map(|line| {
        line.trim_start_matches(|letter: char| !letter.is_alphanumeric() && !"(©".contains(letter))
    });
    let notices = lines.filter(|line| {
        let is_dated = line.contains(['1', '2']);
        (line.starts_with("copyright") || line.starts_with("spdx-filecopyright"))
            && (is_dated || line.contains(['(', '©']))
            || is_dated && (line.starts_with("(c) ") || line.starts_with('©'))
            || line.starts_with("(c) copyright")
            || line.starts_with("portions created by") && line.contains("copyright")
    });
    notices.flat_map(|line| names(line.split("licen").next().unwrap_or(line))).map(str::to_owned).collect()
}

/// The words of `text` that could name someone.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2 && !has(NOBODY, word))
}
