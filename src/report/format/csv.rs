//! CSV for spreadsheets.

use crate::report::{Cell, Table};
use crate::{Error, Result};

/// The table without its total, which would spoil a sum of the column.
pub fn render(table: &Table) -> Result<String> {
    let failed = |cause: &dyn std::error::Error| Error::Invalid(format!("cannot write CSV: {cause}"));
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.header.iter().map(|name| inert(name))).map_err(|cause| failed(&cause))?;
    for row in &table.rows {
        writer.write_record(row.iter().map(field)).map_err(|cause| failed(&cause))?;
    }
    String::from_utf8(writer.into_inner().map_err(|cause| failed(&cause))?).map_err(|cause| failed(&cause))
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
