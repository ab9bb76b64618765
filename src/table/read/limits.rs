//! The largest table that is read. Past a limit, reading stops at once.

/// The size of a file, and of all the text in a worksheet.
pub const BYTES: usize = 64 << 20;
/// All that a workbook unpacks to. Its XML takes up to 50 bytes a cell.
pub const UNPACKED_BYTES: usize = 128 << 20;
/// The rows of a table, or the items of a list.
pub const ROWS: usize = 100_000;
/// The columns of a table.
pub const COLUMNS: usize = 1_000;
/// Rows times columns.
pub const CELLS: usize = 2_000_000;
/// The bytes in a column's name, each word of which is looked up in many lists.
pub const NAME: usize = 2_000;

/// The levels of a category.
pub const LEVELS: usize = 1_000;

/// The rows allowed beside the data, for a title, a header and totals.
const MARGIN: usize = 100;

/// Refuses a worksheet's text of this many bytes.
pub(super) fn check_bytes(bytes: usize) -> Result<(), String> {
    if bytes > BYTES {
        Err(format!("the table is larger than the limit of {} MiB", BYTES >> 20))
    } else {
        Ok(())
    }
}

/// Refuses a header with too long a name.
pub(super) fn check_names(header: &[String]) -> Result<(), String> {
    match header.iter().position(|name| name.len() > NAME) {
        Some(at) => Err(format!("the name of column {} is longer than the limit of {NAME} bytes", at + 1)),
        None => Ok(()),
    }
}

/// Refuses a table that has reached this shape while it is read.
pub(super) fn check_growth(rows: usize, columns: usize) -> Result<(), String> {
    check(rows.saturating_sub(MARGIN), columns)
}

/// Refuses a table with this many rows of data.
pub(super) fn check(rows: usize, columns: usize) -> Result<(), String> {
    let counts =
        [(rows, ROWS, "rows"), (columns, COLUMNS, "columns"), (rows.saturating_mul(columns), CELLS, "cells")];
    match counts.iter().find(|(count, limit, _)| count > limit) {
        Some((_, limit, what)) => Err(format!("the table has more than the limit of {limit} {what}")),
        None => Ok(()),
    }
}
