//! Flags that say where any table lies in its file. Those for a table of past projects are [`Overrides`].

use crate::table::{Decimal, Overrides};

/// The flags for any table.
#[derive(Debug, Default, clap::Args)]
#[group(id = "sheet-options")]
#[command(next_help_heading = "Reading the table")]
pub struct SheetArgs {
    /// The worksheet to read [default: the first that holds a table]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The row that holds the column names
    #[arg(long, value_name = "ROW")]
    header_row: Option<usize>,
    /// The decimal mark, where 1,234 or 1.234 could be read both ways
    #[arg(long, value_name = "MARK", value_enum, ignore_case = true)]
    decimal: Option<Decimal>,
}

impl From<&SheetArgs> for Overrides {
    fn from(&SheetArgs { ref sheet, header_row, decimal }: &SheetArgs) -> Self {
        Self { sheet: sheet.clone(), header_row, decimal, ..Self::default() }
    }
}
