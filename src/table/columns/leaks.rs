//! Columns that give the effort away, or are not known until the work is done.

use super::effort::names_effort;
use super::profile::Profile;
use crate::table::Unit;
use crate::table::meaning::are_multipliers;
use crate::table::status::STATUS;

pub const ESTIMATE: &str = "estimate estimates estimated estimation est planned plan forecast predicted expected \
                            quoted quote budgeted baseline remaining target geplant soll schätzung";
pub const RATE: &str =
    "productivity pdr npdr velocity speed throughput rate per ratio efficiency produktivität";
pub const MONEY: &str = "cost costs budget price spend revenue profit gain loss margin invoice invoiced fee fees usd \
                         eur gbp dollars kosten";
pub const DURATION: &str = "duration elapsed timeline tdev leadtime cycletime dauer laufzeit durée duración";
const OUTCOME: &str = "defects bugs faults incidents overrun variance deviation delay slippage mre commits";
const AN_OUTCOME: &str = "an outcome, which is known only afterwards";

/// The logarithms of two ratios agree within this, which allows for values rounded to two digits.
const TOLERANCE: f64 = 0.03;
/// The pairs of rows on which a formula is tried.
const PAIRS: usize = 40;

/// Why a column's name marks it as a leak.
pub fn by_name(column: &Profile) -> Option<&'static str> {
    let name = &column.name;
    if name.has(ESTIMATE) || name.has("budget") && Unit::named_in(&name.text).is_some() {
        return Some("someone's estimate");
    }
    if name.is(STATUS) && !name.is("resolution") {
        return Some(AN_OUTCOME);
    }
    // COCOMO's TIME is a rating, as `Schedule pressure` may be.
    let is_rated = !column.is_numeric() || !column.values.is_empty() && are_multipliers(&column.values);
    let is_working_time = name.has("daily weekly perday perweek") && name.has("hours");
    let is_span = name.words.iter().any(|word| word.len() > 1 && Unit::of_word(word).is_some())
        && !name.has("experience exp age");
    if column.numbers == 0 && column.scale().is_some() && name.has("effort cost budget duration") {
        Some("a grade of effort, cost or duration")
    } else if is_working_time || column.numbers == 0 {
        None
    } else if name.has(RATE) || name.is("prod") || name.text.contains('/') && (is_span || name.has("effort"))
    {
        Some("a rate, which is worked out from effort or time")
    } else if name.has(MONEY) && !name.has("driver center centre") || name.text.contains(['$', '€', '£']) {
        Some("money, which follows from effort")
    } else if names_effort(&name.text) || name.has("effort eff") && !is_rated {
        Some("another measure of effort")
    } else if name.has(DURATION)
        || !is_rated && (is_span || name.has("length time schedule sprints") && name.only(&[SPAN]))
    {
        Some("a duration, which is known only afterwards")
    } else {
        name.has(OUTCOME).then_some(AN_OUTCOME)
    }
}

const SPAN: &str =
    "length time schedule sprints project actual total calendar development dev delivery of number";

/// Why a column's values mark it as a leak. `others` are the other columns, and `leaks` those known to leak.
pub fn by_value(column: &Profile, effort: &[f64], others: &[Profile], leaks: &[usize]) -> Option<String> {
    // A few levels cannot carry the effort, and fit a formula too easily.
    if column.values.is_empty() || column.distinct.len() < (effort.len() / 2).clamp(5, 12) {
        return None;
    }
    let x = &column.values;
    let pairs = telling_pairs(x, effort);
    if holds(&pairs, |row| (x[row] / effort[row]).ln()) || keeps_order(x, effort) {
        return Some("its values follow from effort".into());
    }
    others.iter().filter(|other| other.index != column.index && !other.values.is_empty()).find_map(|other| {
        let (z, name) = (&other.values, &other.name.text);
        let formulas: [fn(f64, f64) -> f64; 5] =
            [|e, z| e / z, |e, z| z / e, |e, z| e * z, |e, z| e - z, |e, z| e + z];
        let fits = |formula: &fn(f64, f64) -> f64| {
            holds(&pairs, |row| (x[row] / formula(effort[row], z[row])).abs().ln())
        };
        if formulas.iter().any(fits) {
            return Some(format!("its values follow from effort and `{name}`"));
        }
        let is_copy = leaks.contains(&other.index) && is_near_copy(x, z);
        is_copy.then(|| format!("its values nearly repeat `{name}`, which leaks"))
    })
}

/// Pairs of rows that differ both in the column and in effort, so that agreement is no accident.
fn telling_pairs(x: &[f64], effort: &[f64]) -> Vec<(usize, usize)> {
    let apart =
        |values: &[f64], (a, b): (usize, usize)| (values[a] / values[b]).abs().ln().abs() > 2.0 * TOLERANCE;
    let rows = effort.len();
    let pairs = (0..rows).map(|row| (row, (row + (rows - 1) / 2) % rows));
    let pairs: Vec<_> = pairs.filter(|pair| apart(x, *pair) && apart(effort, *pair)).collect();
    pairs.iter().copied().step_by(pairs.len().div_ceil(PAIRS).max(1)).collect()
}

/// Whether `constant` is the same on both rows of four pairs in five.
fn holds(pairs: &[(usize, usize)], constant: impl Fn(usize) -> f64) -> bool {
    let agrees = |(a, b): &&(usize, usize)| (constant(*a) - constant(*b)).abs() <= TOLERANCE;
    pairs.len() >= 5 && pairs.iter().filter(|pair| !agrees(pair)).nth(pairs.len() / 5).is_none()
}

/// Whether the column only rises, or only falls, as effort rises: a logarithm, a root or a rank.
fn keeps_order(x: &[f64], effort: &[f64]) -> bool {
    let mut points: Vec<_> = effort.iter().zip(x).filter(|(_, x)| !x.is_nan()).collect();
    points.sort_by(|a, b| a.0.total_cmp(b.0));
    points.len() >= 12 && (points.is_sorted_by(|a, b| a.1 <= b.1) || points.is_sorted_by(|a, b| a.1 >= b.1))
}

/// Whether most rows have about the same value in both columns, though the values range widely.
fn is_near_copy(x: &[f64], z: &[f64]) -> bool {
    let close = |shift: usize| {
        let shifted = z.iter().cycle().skip(shift);
        x.iter().zip(shifted).filter(|(x, z)| (*x / *z - 1.0).abs() <= 0.15).count()
    };
    // Against another row's value, the count shows how often the two are close by chance.
    let same = close(0);
    same >= 10 && 2 * same > x.len() && same > 3 * close(x.len() / 2)
}
