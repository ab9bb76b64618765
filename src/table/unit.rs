//! Units of effort and money, and the words for them.

use super::Sheet;
use super::names::{among, stem, words};
use crate::quantity::HOURS_PER_MONTH;
use serde::{Deserialize, Serialize};

/// The time of one person, in which a table gives effort.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[allow(missing_docs, reason = "the names say it all, and comments would lengthen --help")]
pub enum Unit {
    #[cfg_attr(feature = "cli", value(aliases = ["second", "s", "sec"]))]
    Seconds,
    #[cfg_attr(feature = "cli", value(aliases = ["minute", "min"]))]
    Minutes,
    #[serde(alias = "person-hours")]
    #[cfg_attr(feature = "cli", value(aliases = ["hour", "h", "person-hours"]))]
    Hours,
    #[serde(alias = "person-days")]
    #[cfg_attr(feature = "cli", value(aliases = ["day", "d", "person-days"]))]
    Days,
    #[serde(alias = "person-weeks")]
    #[cfg_attr(feature = "cli", value(aliases = ["week", "person-weeks"]))]
    Weeks,
    #[serde(alias = "person-months")]
    #[cfg_attr(feature = "cli", value(aliases = ["month", "pm", "person-months"]))]
    Months,
    #[serde(alias = "person-years")]
    #[cfg_attr(feature = "cli", value(aliases = ["year", "person-years"]))]
    Years,
}

impl Unit {
    /// The hours in one of these. A week is five days, and a year twelve of COCOMO's months.
    pub fn hours(self, hours_per_day: f64) -> f64 {
        match self {
            Self::Seconds => 1.0 / 3600.0,
            Self::Minutes => 1.0 / 60.0,
            Self::Hours => 1.0,
            Self::Days => hours_per_day,
            Self::Weeks => 5.0 * hours_per_day,
            Self::Months => HOURS_PER_MONTH,
            Self::Years => 12.0 * HOURS_PER_MONTH,
        }
    }

    /// The plural, as `--effort-unit` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Seconds => "seconds",
            Self::Minutes => "minutes",
            Self::Hours => "hours",
            Self::Days => "days",
            Self::Weeks => "weeks",
            Self::Months => "months",
            Self::Years => "years",
        }
    }

    /// The unit that `text` names, unless it names none or several.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        let words = words(&text.replace("h:mm", "h").replace("hh", "h"));
        // An abbreviation is a unit only at the end: `R&D effort` is not in days, nor `PM effort` in months.
        let telling = words.iter().enumerate().filter(|(at, word)| word.len() > 2 || at + 1 == words.len());
        let mut units = telling.filter_map(|(_, word)| Self::of_word(word));
        // `Hour(s)`, `Hours (min)` and `Effort (000s)` hold no seconds or minutes.
        let Some(first) = units.next() else {
            return match words.last()?.as_str() {
                "s" | "sec" | "second" if !text.contains("0s") => Some(Self::Seconds),
                "min" => Some(Self::Minutes),
                _ => None,
            };
        };
        units.all(|unit| unit == first).then_some(first)
    }

    pub(super) fn of_word(word: &str) -> Option<Self> {
        let bare = ["personen", "person", "staff", "mann", "man", "work"]
            .iter()
            .find_map(|who| word.strip_prefix(who));
        TIMES.iter().find(|(_, list)| among(list, bare.unwrap_or(word))).map(|(unit, _)| *unit)
    }
}

const TIMES: [(Unit, &str); 7] = [
    (Unit::Seconds, "secs seconds sek sekunden secondes segundos secondi 秒"),
    (Unit::Minutes, "mins minute minutes minuten minutos minuti 分"),
    (
        Unit::Hours,
        "h hr hrs hour hours ph mh std stunde stunden heure heures hora horas ore uur uren 時間 人時 小时",
    ),
    (Unit::Days, "d day days pd md pt tage jour jours jh dia día dias días giorni dagen 人日 人天"),
    (Unit::Weeks, "w wk wks week weeks pw woche wochen semaines semanas"),
    (Unit::Months, "mo mos month months pm mm monat monate mois meses mesi 人月"),
    (Unit::Years, "yr yrs year years jahre ans años"),
];
const SCALES: [(f64, &str); 9] = [
    (1e1, "tens"),
    (12.0, "dozen dozens"),
    (1e7, "crore crores"),
    (1e2, "100 hundred hundreds"),
    (1e3, "k 000 1000 thousand thousands tsd tausend mille milliers miles mil migliaia тыс 千 千円 千行"),
    (1e4, "10000 万 万円 万元"),
    (1e5, "100000 lakh lakhs"),
    (1e6, "1000000 mn mio mln million millions millionen millones 百万 百万円"),
    (1e9, "bn billion billions mrd"),
];
/// Each currency's code, and its other names.
const CURRENCIES: [(&str, &str); 5] = [
    ("EUR", "€ euro euros"),
    ("GBP", "£ pounds"),
    ("INR", "₹ rupees"),
    ("¥", "¥ 円 千円 万円 百万円"),
    ("$", "$ dollars"),
];
const CODES: &str =
    "eur usd gbp chf jpy cny inr cad aud nzd sgd hkd sek nok dkk pln czk huf ron brl mxn zar krw ils aed";
/// Units of size or time that we cannot convert.
const FOREIGN: &str =
    "kb mb gb bytes characters chars tokens words pages story sprints half quarter quarters score";
/// Words that say nothing of a unit.
const REMARKS: &str = "in of x s per person man staff net gross total max approved planned estimated blended average avg \
                       excl incl ex vat hourly cost effort";

/// All that a column's name and cells say of its unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Units {
    /// What each value stands for: 1000 in `k€`.
    pub scale: f64,
    /// The time that it counts, or that it is a rate for.
    pub time: Option<Unit>,
    /// Whether it is a rate, as in `EUR/d` or `per month`.
    pub is_rate: bool,
    /// A code such as `EUR`, or a sign that several currencies share.
    pub currency: Option<String>,
    /// The words that were not understood.
    pub unknown: Vec<String>,
}

impl Units {
    pub fn read(text: &str) -> Self {
        let spellings = [
            ("10^3", "1000"),
            ("10³", "1000"),
            ("1e3", "1000"),
            ("10^6", "1000000"),
            ("1e6", "1000000"),
            ("100%", "1"),
            ("×", " x "),
            ("*", " x "),
        ];
        let text = spellings.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
        let signed = CURRENCIES.iter().find(|(_, names)| names.starts_with(|sign: char| text.contains(sign)));
        let mut units = Self {
            scale: 1.0,
            time: Unit::named_in(&text),
            is_rate: text.contains('/') || words(&text).iter().any(|word| among("per pro par por", word)),
            currency: signed.map(|(code, _)| code.to_string()),
            unknown: Vec::new(),
        };
        let all = words(&text);
        for (at, word) in all.iter().cloned().enumerate() {
            // Any number is a scale in `x10`, `10x`, `10s` and `10k`. One with a mark, as `1,000`, has several words.
            let is_factor = (at > 0 && all[at - 1] == "x"
                || all.get(at + 1).is_some_and(|next| among("x s k", next)))
                && all.get(at + 1).is_none_or(|next| !next.starts_with(char::is_numeric))
                && (at == 0 || !all[at - 1].starts_with(char::is_numeric));
            // As in `kEUR`, the German `TEUR` and `MUSD`.
            let code = word.strip_prefix(['k', 't', 'm']).filter(|code| among(CODES, code));
            let prefix = code.map_or(&*word, |_| &word[..1]);
            let scale =
                match prefix {
                    "t" if code.is_some() || signed.is_some() => Some(1e3),
                    "m" if code.is_some() || text.contains('M') || signed.is_some() => Some(1e6),
                    _ => (SCALES.iter().find(|(_, list)| among(list, prefix)).map(|(scale, _)| *scale)).or(
                        word.parse::<u16>().ok().filter(|factor| is_factor && *factor > 0).map(f64::from),
                    ),
                };
            let code = code.or(among(CODES, &word).then_some(&word)).map(str::to_uppercase);
            let named = || CURRENCIES.iter().find(|(_, names)| among(names, &word)).map(|it| it.0.to_owned());
            let currency = code.or_else(named);
            let is_time = Unit::named_in(&word).is_some_and(|time| units.time == Some(time));
            if scale.is_none() && currency.is_none() && !is_time && !among(REMARKS, &word) && word != "1" {
                units.unknown.push(word.clone());
            }
            units.scale *= scale.unwrap_or(1.0);
            units.currency = currency.or(units.currency);
        }
        units
    }

    /// Whether it is in another currency than `other`, as far as both are known.
    pub fn conflicts_with(&self, other: &str) -> bool {
        let codes = self.currency.clone().zip(Self::read(other).currency);
        codes.is_some_and(|(a, b)| {
            let shares = |sign: &str, code: &str| {
                sign == "$" && code.ends_with('D') || sign == "¥" && code.ends_with('Y')
            };
            a != b && !shares(&a, &b) && !shares(&b, &a)
        })
    }
}

impl Sheet {
    /// The units in a column's name, or else in its cells.
    pub(crate) fn units(&self, column: usize) -> Units {
        let named = Units::read(&self.header[column]);
        let Some(cells) = self.unit_in_cells(column).map(|(_, unit)| Units::read(unit)) else { return named };
        Units {
            scale: if cells.scale == 1.0 { named.scale } else { cells.scale },
            time: cells.time.or(named.time),
            currency: cells.currency.or(named.currency),
            unknown: [named.unknown, cells.unknown].concat(),
            ..named
        }
    }

    /// The units of a column of money or time. Any word but those of the name itself must be understood.
    pub(crate) fn known_units(&self, column: usize) -> crate::Result<Units> {
        let (units, name) = (self.units(column), words(stem(&self.header[column])));
        match units.unknown.iter().find(|word| !name.contains(word)) {
            Some(word) => {
                Err(self.wrong_unit(column, &format!("is in `{word}`, which is not a unit that we know")))
            }
            None => Ok(units),
        }
    }

    /// Refuses a size or an effort whose remark is a unit that we cannot convert. Others, as `(IFPUG)`, are harmless.
    pub(super) fn check_remark(&self, column: usize) -> crate::Result<()> {
        let name = &self.header[column];
        let remark = words(&name[stem(name).len()..]);
        let is_own_day = |pair: &[String]| {
            pair[0].parse::<u8>().is_ok_and(|hours| hours != 8 && hours > 1) && pair[1] == "h"
        };
        let is_foreign = remark.first().into_iter().chain(remark.last()).any(|word| among(FOREIGN, word))
            && !remark
                .iter()
                .any(|word| among("first second from of", word) || word.len() == 4 && word.starts_with("20"))
            || remark.windows(2).any(is_own_day) && Unit::named_in(name) == Some(Unit::Days);
        if is_foreign { Err(self.wrong_unit(column, "is in a unit that we do not know")) } else { Ok(()) }
    }

    /// The fault of a column whose unit cannot be applied.
    pub(crate) fn wrong_unit(&self, column: usize, fault: &str) -> crate::Error {
        self.error(format!("`{}` {fault}: convert it, or rename the column", self.header[column]))
    }
}

/// Whether a word of a name only scales its values, as `thousands` does.
pub fn is_scale(word: &str) -> bool {
    among("x s m e", word)
        || word.parse::<u16>().is_ok_and(|factor| factor < 1900)
        || SCALES.iter().any(|(_, list)| among(list, word))
}
