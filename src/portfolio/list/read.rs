//! From a list to entries.

use super::{GROUP, NAME, NUMBERS, OWNER, SUBFOLDER};
use crate::Result;
use crate::portfolio::discover::shown;
use crate::portfolio::{Entry, Inventory};
use crate::remote::Location;
use crate::settings::Settings;
use crate::table::{Overrides, Picker, REPOSITORY, REVISION, Row, Sheet, Unit};
use serde_json::{Value, json};
use std::path::Path;

impl Inventory {
    /// Adds the entries of a list: a path or URL on each line, or a table. Paths are from the list's folder.
    pub fn read_list(&mut self, path: &Path, layout: &Overrides) -> Result<()> {
        let sheet = Sheet::read_list(path, REPOSITORY, layout)?;
        let mut columns = Picker::new(&sheet);
        let repository = columns.take(REPOSITORY).map_or_else(|| sheet.require(&REPOSITORY[..2]), Ok)?;
        let [name, subfolder, revision, group, owner] =
            [NAME, SUBFOLDER, REVISION, GROUP, OWNER].map(|names| columns.take(names));
        let settings = setting_columns(&mut columns)?;
        // The column by which a written list is known to be untouched.
        columns.take(&["checksum"]);
        let mut placeless = Vec::new();
        let folder = path.parent().unwrap_or(Path::new(""));
        for (at, row) in sheet.rows.iter().enumerate() {
            let text = |column: Option<usize>| Some(unguarded(row.get(column?)?).to_owned());
            let Some(address) = row.address(repository) else {
                placeless.push(row.number);
                continue;
            };
            let address = match row.raw(repository) {
                comment if comment.starts_with('#') => continue,
                guarded if unguarded(guarded) != guarded => unguarded(guarded).into(),
                _ => address,
            };
            let location = match Location::parse(&address, folder) {
                Location::Path(path) => Location::Path(shown(&path)),
                url => url,
            };
            let subfolder = text(subfolder).map(|folder| folder.trim_matches('/').to_owned());
            let usual = || [location.short_name()].into_iter().chain(subfolder.clone()).collect::<Vec<_>>();
            let entry = Entry {
                name: text(name).unwrap_or_else(|| usual().join("/")),
                location,
                subfolder,
                revision: text(revision),
                group: text(group),
                owner: text(owner),
                settings: Box::new(settings_in(&sheet, at, &settings)?),
            };
            self.push(entry).map_err(|limit| sheet.error(limit))?;
        }
        let mut notes = sheet.notes.clone();
        notes.extend(
            (!placeless.is_empty()).then(|| format!("Skipped {}: no repository.", Row::list(&placeless))),
        );
        let unused = columns.unused();
        notes.extend(
            (!unused.is_empty()).then(|| format!("these columns are not used: `{}`", unused.join("`, `"))),
        );
        self.notes.extend(notes.iter().map(|note| format!("{}: {note}", path.display())));
        Ok(())
    }
}

/// A column that gives a setting.
struct Setting {
    column: usize,
    /// `name`, or `table.name`.
    name: String,
    /// A value for each row, or null.
    values: Vec<Value>,
}

fn setting_columns(columns: &mut Picker) -> Result<Vec<Setting>> {
    let sheet = columns.sheet;
    let mut found = Vec::new();
    for (names, meaning) in NUMBERS {
        let Some(column) = columns.take_or(names, meaning) else { continue };
        let values = if names[0] == "rate" { rates(sheet, column)? } else { columns.quantities(column)? };
        if let Some(currency) = sheet.units(column).currency.filter(|_| sheet.find(&["currency"]).is_none()) {
            let values = values.iter().map(|rate| rate.map(|_| &*currency).into()).collect();
            found.push(Setting { column, name: "currency".into(), values });
        }
        found.push(Setting {
            column,
            name: names[0].into(),
            values: values.into_iter().map(Value::from).collect(),
        });
    }
    let in_tables =
        sheet.header.iter().filter(|name| name.starts_with("ratings.") || name.starts_with("attributes."));
    for name in ["currency", "exclude"].into_iter().chain(in_tables.map(String::as_str)) {
        let Some(column) = columns.take(&[name]) else { continue };
        let value = |text: &str| match name {
            "exclude" => text.split(';').map(str::trim).filter(|pattern| !pattern.is_empty()).collect(),
            _ if name.starts_with("ratings.") => text.to_lowercase().into(),
            _ => Value::from(text),
        };
        let values =
            sheet.texts(column).into_iter().map(|text| text.map(unguarded).map_or(Value::Null, value));
        found.push(Setting { column, name: name.into(), values: values.collect() });
    }
    Ok(found)
}

/// The cost of an hour. Rates that would be read as something else are refused: `Rate (EUR/d)`, or `$90` beside `£80`.
fn rates(sheet: &Sheet, column: usize) -> Result<Vec<Option<f64>>> {
    let units = sheet.units(column);
    if units.time.is_some_and(|time| time != Unit::Hours) {
        return Err(sheet.wrong_unit(column, "must be the cost of an hour"));
    }
    sheet.known_units(column)?;
    let sign = |row: &Row| {
        row.get(column)?.chars().find(|c| !c.is_ascii_digit() && !c.is_whitespace() && !".,'’".contains(*c))
    };
    let first = sheet.rows.iter().find_map(sign);
    match sheet.rows.iter().position(|row| sign(row).is_some_and(|sign| Some(sign) != first)) {
        Some(row) if sheet.find(&["currency"]).is_none() => {
            Err(sheet.error_at(row, column, "the rates are in several currencies: add a column `currency`"))
        }
        _ => Ok(sheet.numbers(column)?.into_iter().map(|rate| Some(rate? * units.scale)).collect()),
    }
}

/// Each cell is read as a settings file's value would be, and so has the same limits.
fn settings_in(sheet: &Sheet, row: usize, columns: &[Setting]) -> Result<Settings> {
    let mut settings = Settings::default();
    for Setting { column, name, values } in columns.iter().filter(|setting| !setting.values[row].is_null()) {
        let stated = match name.split_once('.') {
            Some((table, name)) => json!({ table: { name: values[row] } }),
            None => json!({ name: values[row] }),
        };
        settings =
            settings.or(serde_json::from_value(stated).map_err(|cause| sheet.error_at(row, *column, cause))?);
    }
    Ok(settings)
}

/// Without the apostrophe that keeps a spreadsheet from running a cell.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}
