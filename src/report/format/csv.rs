//! CSV for spreadsheets.

use super::unwritten;
use crate::Result;
use crate::report::{Cell, Table};

/// The table without its total, which would spoil a sum of the column.
pub fn render(table: &Table) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.header.iter().map(|name| inert(name))).map_err(unwritten)?;
    table.rows.iter().try_for_each(|row| writer.write_record(row.iter().map(field))).map_err(unwritten)?;
    Ok(String::from_utf8(writer.into_inner().map_err(unwritten)?).map_err(unwritten)?)
}

fn field(cell: &Cell) -> String {
    cell.value.map_or_else(|| inert(&cell.text), |value| value.to_string())
}

/// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
fn inert(text: &str) -> String {
    let text = super::text::printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_becomes_a_formula() {
        let table =
            Table::new(["name", "n"], [vec!["=1+1,x".into(), Cell::number(-1234.5, |_| "rounded".into())]]);
        assert_eq!(render(&table).unwrap(), "name,n\n\"'=1+1,x\",-1234.5\n");
    }
}
