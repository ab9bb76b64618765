//! Tables as people save them.
//!
//! [`Sheet`] gives the header and rows of any CSV, TSV, ARFF or Excel file.

mod cell;
mod names;
mod numbers;
mod overrides;
mod read;
mod sheet;
mod unit;

pub use numbers::Decimal;
pub use overrides::Overrides;
pub use read::limits;
pub use sheet::{Row, Sheet};
pub use unit::Unit;
