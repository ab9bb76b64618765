//! Tables as people save them.
//!
//! [`Sheet`] gives the header and rows of any CSV, TSV, ARFF or Excel file. [`import`] goes on to work out what
//! each column of a table of past projects is, and gives [`Projects`].

mod cell;
mod columns;
mod dates;
mod input;
mod meaning;
mod names;
mod numbers;
mod overrides;
mod picker;
mod projects;
mod ratings;
mod read;
mod sheet;
mod status;
mod unit;

pub use columns::{Column, Role, names_effort};
pub use input::{Encoding, Input};
pub use meaning::Meaning;
pub use names::{PROJECT, REPOSITORY, REVISION};
pub(crate) use names::{key as name_key, stem as name_stem};
pub use numbers::Decimal;
pub use overrides::Overrides;
pub(crate) use picker::Picker;
pub use projects::{Projects, Repository, Summary, import};
pub(crate) use read::File;
pub use read::limits;
pub use sheet::{Row, Sheet};
pub use unit::Unit;
pub(crate) use unit::Units;
