//! Telling a row of totals from a project.

use crate::table::cell::{Cell, Written};
use crate::table::names::{among, key, leads, stem, words};
use crate::table::{Decimal, Row};

const SUMS: &str = "total totals subtotal subtotals grandtotal sum σ ∑ summe gesamt gesamtsumme zwischensumme teilsumme \
                    insgesamt ergebnis gesamtergebnis teilergebnis totaux totale totali subtotale totales suma soma \
                    totaal subtotaal eindtotaal summa delsumma totalt yhteensä razem celkem toplam итого итог всего \
                    totalsumme somme ukupno 合計 小計 総計 集計 合计 小计 总计 汇总 합계 소계";
/// Labels of a row of totals that are also common in the names of projects.
const WHOLES: &str = "overall all everything combined cumulative rollup summary portfolio tot ytd";
/// Words that make no project's name of a label, as in `Grand total` or `Total for phase 2`.
const FILLERS: &str = "sub grand sous général general geral parziale running of for all overall project projects \
                       portfolio phase year quarter q h fy team group department dept division programme program \
                       hours effort done completed delivered finished planned actual to date so far";
/// Words for a total that no project's name begins or ends with.
const SUBTOTALS: &str =
    "subtotal subtotals zwischensumme teilsumme teilergebnis subtotaal subtotale delsumma 小計 小计 소계";
/// The heading of a group may carry its sums, as in an outline.
const GROUPS: &str =
    "phase stage quarter q h fy year team group programme program portfolio milestone release";
const MEANS: &str = "average avg durchschnitt mittelwert moyenne promedio 平均";
/// These may be names too, except at the foot of a table.
const STATISTICS: &str = "mean median min max count stdev overall allprojects";
/// The most rows that a subtotal is compared with.
const GROUP: usize = 500;
/// How many rows are searched for the name of a group.
const NEAR: usize = 20;

/// Where a row stands.
pub struct Place<'a> {
    /// The projects above it.
    pub above: &'a [Row],
    /// All the rows below it.
    pub below: &'a [Row],
    /// Whether it is among the table's last.
    pub at_end: bool,
    /// Whether the row before it held totals.
    pub after_totals: bool,
}

/// Whether `row` sums up other rows.
pub fn is_summary(row: &Row, place: &Place) -> bool {
    let Place { above, below, at_end, after_totals } = *place;
    let labels: Vec<_> = (0..row.cells.len()).filter(|column| is_label(&row.cells[*column])).collect();
    let repeats =
        |column: usize, other: Option<&Row>| other.is_some_and(|it| it.raw(column) == row.raw(column));
    let is_known =
        |text: &str| above.iter().rev().take(NEAR).flat_map(|it| &it.cells).any(|cell| *cell.text == *text);
    let is_smaller = || above.last().is_some_and(|last| is_less(row, last));
    // Only the name of its group stands beside the label.
    let stands_alone = |column: usize| {
        labels.last() == Some(&column)
            && (0..column).all(|left| row.raw(left).is_empty() || repeats(left, above.last()))
            || labels.len() > 1
                && labels.iter().all(|other| (*other == column) != is_known(row.raw(*other)))
                && !is_smaller()
    };
    // In how many of its numbers the row sums a group.
    let sums_above = |from, fewest| {
        sums_group(row, from, above.iter().rev().take(GROUP), fewest)
            .or_else(|| at_end.then(|| sums_group(row, from, above.iter().rev(), above.len().max(fewest)))?)
    };
    let sums_below = |from, fewest| {
        let projects =
            below.iter().take(GROUP).filter(|it| !it.cells.iter().any(|cell| says(&cell.text, SUMS)));
        sums_group(row, from, projects, fewest)
    };
    let by_label = |&column: &usize| {
        let text = row.raw(column);
        let is_statistic = |text: &str| says(text, STATISTICS) || says(text, MEANS) || says(text, SUMS);
        let is_foot = || {
            at_end
                && below.iter().take(NEAR).all(|it| numbers(it, 0).is_empty() || is_statistic(it.raw(column)))
        };
        if is_plain(text, MEANS, above) || among(STATISTICS, &key(stem(text))) && (after_totals || is_foot())
        {
            // `Average` is also a rating, which rows above would share.
            let is_shared =
                || above.iter().rev().take(GROUP).any(|other| key(other.raw(column)) == key(text));
            if (at_end || after_totals || repeats(0, above.last()))
                && !above.is_empty()
                && stands_alone(column)
                && !is_shared()
            {
                return true;
            }
        }
        if !says(text, SUMS) {
            let is_heading =
                leads(text, GROUPS) && below.first().is_some_and(|next| !leads(next.raw(column), GROUPS));
            let is_whole = || is_plain(text, WHOLES, above);
            return (is_heading || is_whole()) && sums_below(column, 2).is_some()
                || is_whole() && sums_above(column, 2).is_some()
                || at_end && says(text, WHOLES) && sums_above(column, above.len().max(2)).is_some();
        }
        // `Total Recall` may be a project, and `Total` a client, so there the numbers must agree. One may by chance.
        let is_plain = is_plain(text, SUMS, above) || is_subtotal(text) && !is_smaller();
        let fewest = if is_plain || after_one(above, row) { 1 } else { 2 };
        let agreeing =
            if !is_plain && leads(text, "total") && !text.contains([':', '-', '(']) { 2 } else { 1 };
        is_plain && above.len() + below.len() > 0 && stands_alone(column)
            || sums_above(column, fewest) >= Some(agreeing)
            || (is_plain || above.is_empty()) && sums_below(column, 2) >= Some(agreeing)
    };
    // A row that lacks the name which its neighbour has, and says nothing of its own.
    let is_nameless = |other: Option<&Row>| {
        labels.iter().all(|column| repeats(*column, other))
            && other.is_some_and(|other| {
                let lacks = |(column, cell): (usize, &Cell)| {
                    row.get(column).is_none() && (is_label(cell) || column == 0 && at_end && above.len() > 2)
                };
                other.cells.iter().enumerate().any(lacks)
            })
    };
    row.cells.len() > 1
        && (labels.iter().any(by_label)
            || is_nameless(above.last()) && sums_above(0, 2).is_some()
            || !labels.is_empty() && is_nameless(below.first()) && sums_below(0, 2).is_some()
            || at_end
                && above.len() > 4
                && (0..row.cells.len()).all(|column| is_sum(row, above.iter(), column)))
}

/// A note on the last of `rows` if, whatever its label, all its numbers are the sums of their columns.
pub fn doubt(rows: &[Row]) -> Option<String> {
    let (last, above) = rows.split_last().filter(|(_, above)| above.len() > 2)?;
    let numbers = numbers(last, 0);
    (!numbers.is_empty() && numbers.iter().all(|column| is_sum(last, above.iter(), *column))).then(|| {
        format!(
            "Row {} is read as a project, but its numbers are the sums of their columns: if it is a total, \
             label it `Total` or remove it.",
            last.number
        )
    })
}

/// Whether a label says no more than a word of `list`, and which group of the rows `above` it is of.
fn is_plain(label: &str, list: &str, above: &[Row]) -> bool {
    says(stem(label), list) && {
        let mut rest = words(stem(label));
        rest.retain(|word| !among(list, word));
        let mut groups = above.iter().rev().take(NEAR).flat_map(|row| &row.cells);
        among(list, &key(label))
            || rest.iter().all(|word| among(FILLERS, word) || word.chars().all(char::is_numeric))
            || groups.any(|cell| words(&cell.text) == rest)
    }
}

fn is_subtotal(label: &str) -> bool {
    let words = words(stem(label));
    words.len() < 5 && words.first().into_iter().chain(words.last()).any(|word| among(SUBTOTALS, word))
}

/// Whether each number of the row is less than the other's, as those of a sum over it cannot be.
fn is_less(row: &Row, other: &Row) -> bool {
    let value = |row: &Row, column| Written::parse(row.raw(column))?.readings().next();
    let columns = numbers(row, 0);
    !columns.is_empty() && columns.into_iter().all(|column| value(row, column) < value(other, column))
}

/// Whether one project stands alone between `row` and a skipped row, as a group of one does.
fn after_one(above: &[Row], row: &Row) -> bool {
    matches!(above, [.., before, one] if before.number + 1 < one.number && one.number + 1 == row.number)
}

/// `2023 total` has the form of a number with a unit, but is a label.
fn is_label(cell: &Cell) -> bool {
    let is_total = |unit: &str| !unit.is_empty() && (says(unit, SUMS) || says(unit, WHOLES));
    !cell.typed && Written::parse(&cell.text).map_or_else(|| cell.is_word(), |number| is_total(number.unit))
}

fn says(text: &str, list: &str) -> bool {
    text.len() < 100
        && (text == "∑" || among(list, &key(text)) || words(text).iter().any(|word| among(list, word)))
}

/// The columns from `from` on in which the row has a number.
fn numbers(row: &Row, from: usize) -> Vec<usize> {
    (from..row.cells.len()).filter(|at| row.cells[*at].is_number() && !is_label(&row.cells[*at])).collect()
}

/// In how many numbers the row sums the first `fewest` or more of `others`, if it does so in its largest and in half of
/// those that stand after the column `label`.
fn sums_group<'a>(
    row: &Row,
    label: usize,
    others: impl Iterator<Item = &'a Row> + Clone,
    fewest: usize,
) -> Option<usize> {
    let columns =
        Some(numbers(row, label)).filter(|found| !found.is_empty()).unwrap_or_else(|| numbers(row, 0));
    [Decimal::Point, Decimal::Comma].into_iter().find_map(|decimal| {
        let totals = columns.iter().filter_map(|column| Some((*column, value(row, *column, decimal)?)));
        let (main, total) = totals.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let sums = others.clone().scan(0.0, |sum, other| {
            *sum += value(other, main, decimal).unwrap_or(0.0);
            (*sum <= total || is_near(total, *sum)).then_some(*sum)
        });
        let (count, _) = (1..).zip(sums).find(|(count, sum)| *count >= fewest && is_near(total, *sum))?;
        let agreeing =
            columns.iter().filter(|column| is_sum(row, others.clone().take(count), **column)).count();
        (2 * agreeing >= columns.len()).then_some(agreeing)
    })
}

/// Under either decimal mark.
fn is_sum<'a>(row: &Row, others: impl Iterator<Item = &'a Row> + Clone, column: usize) -> bool {
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| {
        let sum = || others.clone().filter_map(|other| value(other, column, decimal)).sum();
        value(row, column, decimal).is_some_and(|total| is_near(total, sum()))
    })
}

/// Allows for rounding.
fn is_near(total: f64, sum: f64) -> bool {
    total != 0.0 && (total - sum).abs() <= 0.002 * total.abs()
}

fn value(row: &Row, column: usize, decimal: Decimal) -> Option<f64> {
    Written::parse(row.raw(column))?.value(decimal)
}
