//! Flags that say how to read a table of past projects.

use crate::table::{Decimal, Overrides, Unit};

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

/// The flags for a table of past projects.
#[derive(Debug, Default, clap::Args)]
#[group(id = "import-options")]
#[command(next_help_heading = "Reading the table")]
pub struct Args {
    /// The column of effort
    #[arg(long, value_name = "COLUMN")]
    effort: Option<String>,
    /// The unit of effort, for one person
    #[arg(long, value_name = "UNIT", value_enum, ignore_case = true)]
    effort_unit: Option<Unit>,
    /// The columns of size, the main one first
    #[arg(long, value_name = "COLUMNS")]
    size: Vec<String>,
    /// Learn only from these columns, and those named by other flags
    #[arg(long, value_name = "COLUMNS")]
    features: Vec<String>,
    /// Use these columns as numbers
    #[arg(long, value_name = "COLUMNS")]
    numbers: Vec<String>,
    /// Use these columns as categories
    #[arg(long, value_name = "COLUMNS")]
    categories: Vec<String>,
    /// Use a column as ordered ratings, such as 'Risk=green<amber<red'
    #[arg(long, value_name = "COLUMN=LEVELS")]
    ratings: Vec<String>,
    /// Leave these columns out
    #[arg(long, value_name = "COLUMNS")]
    ignore: Vec<String>,
    /// The column that names each project
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// The column that puts the projects in time order
    #[arg(long, value_name = "COLUMN")]
    date: Option<String>,
    /// The column of repository paths or URLs
    #[arg(long, value_name = "COLUMN")]
    repository: Option<String>,
    /// The column of those repositories' revisions
    #[arg(long, value_name = "COLUMN")]
    revision: Option<String>,
    #[command(flatten)]
    sheet: SheetArgs,
}

impl SheetArgs {
    /// These flags, laid over the `[import]` settings.
    pub fn over(&self, settings: &Overrides) -> Overrides {
        self.flags().over(settings)
    }

    fn flags(&self) -> Overrides {
        Overrides {
            sheet: self.sheet.clone(),
            header_row: self.header_row,
            decimal: self.decimal,
            ..Overrides::default()
        }
    }
}

impl Args {
    /// These flags, laid over the `[import]` settings.
    pub fn over(&self, settings: &Overrides) -> Overrides {
        let flags = Overrides {
            effort: self.effort.clone(),
            effort_unit: self.effort_unit,
            size: self.size.clone(),
            features: self.features.clone(),
            numbers: self.numbers.clone(),
            categories: self.categories.clone(),
            ratings: self.ratings.clone(),
            ignore: self.ignore.clone(),
            id: self.id.clone(),
            date: self.date.clone(),
            repository: self.repository.clone(),
            revision: self.revision.clone(),
            ..self.sheet.flags()
        };
        flags.over(settings)
    }
}
