//! Tables as people save them.
//!
//! [`Sheet`] gives the header and rows of any CSV, TSV, ARFF or Excel file. [`Projects`] goes on to work out what each
//! column of a table of past projects is.

mod cell;
mod columns;
mod dates;
mod input;
mod meaning;
mod names;
mod overrides;
mod picker;
mod projects;
mod ratings;
mod read;
mod sheet;
mod status;
#[cfg(test)]
mod tests;
mod unit;

pub use cell::Decimal;
pub use columns::{Column, Role, names_effort};
pub use input::{BadValue, Encoding, Input};
pub use meaning::Meaning;
pub use names::{PROJECT, REPOSITORY, REVISION, key as name_key, stem as name_stem};
pub use overrides::Overrides;
pub use picker::Picker;
pub use projects::{Projects, Repository, Summary};
pub use read::File;
pub use sheet::{Row, Sheet, UnclearTable};
pub use unit::{Unit, Units};
