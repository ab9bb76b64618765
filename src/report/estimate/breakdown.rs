//! An estimate's parts.

use crate::count::By;
use crate::estimate::{Breakdown, Estimate, Part};
use crate::report::number::{rough, whole};
use crate::report::{Block, Cell, Table};

pub fn blocks(estimate: &Estimate) -> Vec<Block> {
    let Some(breakdown) = estimate.breakdown.as_ref().filter(|found| !found.parts.is_empty()) else {
        return Vec::new();
    };
    let noun = if breakdown.by == By::Member { "Member" } else { "Directory" };
    let mut blocks = vec![
        Block::Heading(format!("By {}", noun.to_lowercase())),
        Block::Table(table(noun, &breakdown.parts)),
    ];
    blocks.extend(estimate.effort.map(|effort| {
        Block::Text(format!(
            "The whole's median is shared out by function points, so the parts add up. The whole may be {} to {} times \
             that, and one part is less certain still.",
            rough(effort.hours.low / effort.hours.estimate),
            rough(effort.hours.high / effort.hours.estimate)
        ))
    }));
    blocks
}

pub fn rows(breakdown: &Breakdown) -> Table {
    let header = "name,path,code_lines,logical_lines,test_lines,function_points,share,hours,hours_mean,person_days,cost";
    let row = |part: &Part| {
        let effort = part.effort;
        let names = [&part.name, part.path.as_deref().unwrap_or_default()].map(Cell::from);
        let figures = [
            Some(part.function_points),
            Some(part.share),
            effort.map(|effort| effort.hours.estimate),
            effort.map(|effort| effort.hours.mean),
            effort.map(|effort| effort.person_days.estimate),
            part.cost,
        ];
        // Unrounded, so that a spreadsheet's sum is the whole.
        let figures = figures.map(|value| value.map(|value| Cell::number(value, rough)).unwrap_or_default());
        names
            .into_iter()
            .chain([part.code, part.logical, part.test_code].map(Cell::from))
            .chain(figures)
            .collect()
    };
    Table::new(header.split(','), breakdown.parts.iter().map(row))
}

fn table(noun: &str, parts: &[Part]) -> Table {
    type Column = (&'static str, fn(&Part) -> Option<f64>, fn(f64) -> String);
    let columns: [Column; 6] = [
        ("Lines", |part| Some(part.code as f64), whole),
        ("Test lines", |part| Some(part.test_code as f64), whole),
        ("Points", |part| Some(part.function_points), whole),
        ("Share", |part| Some(part.share * 1000.0), |permille| format!("{:.1}%", permille / 10.0)),
        ("Hours", |part| Some(part.effort?.hours.estimate), whole),
        ("Cost", |part| part.cost, whole),
    ];
    let mut table = Table::new([noun], parts.iter().map(|part| vec![part.name.as_str().into()]));
    let mut total = vec!["Total".into()];
    for (name, value, write) in columns {
        let Some(values) = parts.iter().map(value).collect::<Option<Vec<_>>>() else { continue };
        let rounded = apportioned(&values);
        table.header.push(name.into());
        table.rows.iter_mut().zip(&rounded).for_each(|(row, &value)| row.push(Cell::number(value, write)));
        total.push(Cell::number(rounded.iter().sum(), write));
    }
    Table { total: Some(total), ..table }
}

/// Whole numbers whose sum is the rounded sum of `values`: those with the largest fractions round up.
fn apportioned(values: &[f64]) -> Vec<f64> {
    let mut rounded: Vec<_> = values.iter().map(|value| value.floor()).collect();
    let missing = values.iter().sum::<f64>().round() - rounded.iter().sum::<f64>();
    let mut order: Vec<_> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].fract().total_cmp(&values[a].fract()));
    order.into_iter().take(missing as usize).for_each(|at| rounded[at] += 1.0);
    rounded
}

#[cfg(test)]
mod tests {
    #[test]
    fn rounded_parts_still_add_up() {
        assert_eq!(super::apportioned(&[3.4, 3.35, 3.25]), [4.0, 3.0, 3.0]);
        assert_eq!(super::apportioned(&[0.6, 0.7, 0.7]), [0.0, 1.0, 1.0]);
    }
}
