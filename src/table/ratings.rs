//! Scales of words that have an order.

use super::names::{among, key};

/// The levels from lowest to highest, each with its name and the other ways to write it.
#[derive(Debug, PartialEq)]
pub struct Scale(&'static [(&'static str, &'static str)]);

pub const COCOMO: Scale = Scale(&[
    ("very low", "vl vlow"),
    ("low", "l lo"),
    ("nominal", "n nom normal m med medium moderate average avg"),
    ("high", "h hi"),
    ("very high", "vh vhigh"),
    ("extra high", "xh eh xhigh extremelyhigh"),
]);
pub const YES_NO: Scale = Scale(&[("no", "n false 0 nein non"), ("yes", "y true 1 ja oui")]);
const SHIRTS: Scale = Scale(&[
    ("XS", "tiny verysmall extrasmall"),
    ("S", "small"),
    ("M", "medium med"),
    ("L", "large big"),
    ("XL", "verylarge extralarge"),
    ("XXL", "huge"),
]);
const DIFFICULTY: Scale = Scale(&[
    ("trivial", "verysimple veryeasy"),
    ("simple", "easy"),
    ("average", "medium moderate normal"),
    ("complex", "hard difficult"),
    ("very complex", "veryhard verydifficult"),
]);
const SENIORITY: Scale = Scale(&[
    ("junior", "jr novice beginner"),
    ("intermediate", "mid midlevel medior medium"),
    ("senior", "sr advanced experienced"),
    ("expert", "principal"),
]);
const QUALITY: Scale = Scale(&[
    ("very poor", "verybad"),
    ("poor", "bad weak"),
    ("fair", "ok average medium"),
    ("good", "strong"),
    ("very good", "verystrong"),
    ("excellent", "outstanding"),
]);
const AMOUNT: Scale = Scale(&[
    ("none", "no never"),
    ("low", "little light rarely"),
    ("medium", "some moderate partial sometimes"),
    ("high", "much heavy often"),
    ("very high", "full always"),
]);
const SCALES: [&Scale; 7] = [&COCOMO, &YES_NO, &SHIRTS, &DIFFICULTY, &SENIORITY, &QUALITY, &AMOUNT];

impl Scale {
    /// The scale that holds the most of `values`, with how many it holds. `L` is large in a column of sizes.
    pub fn best(values: &[&str], of_size: bool) -> (&'static Self, usize) {
        let held =
            |scale: &'static Self| (scale, values.iter().filter(|text| scale.rank(text).is_some()).count());
        let first = held(if of_size { &SHIRTS } else { &COCOMO });
        SCALES.map(held).into_iter().fold(first, |best, next| if next.1 > best.1 { next } else { best })
    }

    /// The scale that has these levels.
    pub fn with(levels: &[String]) -> Option<&'static Self> {
        SCALES.into_iter().find(|scale| scale.0.iter().map(|level| level.0).eq(levels))
    }

    pub fn levels(&self) -> Vec<String> {
        self.0.iter().map(|level| level.0.to_owned()).collect()
    }

    /// The place of `text` on the scale, from 0. A number before the word, as in `4 - High`, is passed over.
    pub fn rank(&self, text: &str) -> Option<usize> {
        let key = key(text);
        let word =
            Some(key.trim_start_matches(char::is_numeric)).filter(|word| word.len() > 2).unwrap_or(&key);
        let spells =
            |name: &str| name.bytes().filter(|c| *c != b' ').map(|c| c.to_ascii_lowercase()).eq(word.bytes());
        self.0.iter().position(|(name, others)| spells(name) || among(others, word))
    }
}
