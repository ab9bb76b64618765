//! From a list to entries.

use super::{GROUP, NAME, NUMBERS, OWNER, REPOSITORY, REVISION, SUBFOLDER};
use crate::portfolio::discover::shown;
use crate::portfolio::{Entry, Inventory};
use crate::remote::{Location, without_credentials};
use crate::settings::Settings;
use crate::table::{Overrides, Sheet};
use crate::{Error, Result};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

impl Inventory {
    /// Adds the entries of a list: a path or URL on each line, or a table. Paths are from the list's folder.
    pub fn read_list(&mut self, path: &Path, layout: &Overrides) -> Result<()> {
        // A fault may quote the list, whose URLs may hold credentials.
        self.add_list(path, layout).map_err(|fault| Error::Invalid(without_credentials(&fault.to_string())))
    }

    fn add_list(&mut self, path: &Path, layout: &Overrides) -> Result<()> {
        let sheet = Sheet::read_list(path, REPOSITORY, layout)?;
        let repository = sheet.require(REPOSITORY)?;
        let mut columns = Columns { sheet: &sheet, used: BTreeSet::from([repository]) };
        let [name, subfolder, revision, group, owner] =
            [NAME, SUBFOLDER, REVISION, GROUP, OWNER].map(|names| columns.take(names));
        let settings = columns.settings()?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for (at, row) in sheet.rows.iter().enumerate() {
            let text = |column: Option<usize>| Some(without_credentials(unguarded(row.get(column?)?)));
            let location = match unguarded(row.raw(repository)) {
                "" => return Err(sheet.error_at(at, repository, "it names no repository")),
                comment if comment.starts_with('#') => continue,
                named => match Location::parse(named, folder) {
                    Location::Path(path) => Location::Path(shown(&path)),
                    url => url,
                },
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
        let notes = sheet.notes.iter().cloned().chain(columns.unused());
        self.notes.extend(notes.map(|note| without_credentials(&format!("{}: {note}", path.display()))));
        Ok(())
    }
}

/// A sheet's columns, each of which serves once.
struct Columns<'a> {
    sheet: &'a Sheet,
    used: BTreeSet<usize>,
}

/// A column that gives a setting.
struct Setting {
    column: usize,
    /// `name`, or `table.name`.
    name: String,
    /// A value for each row, or null.
    values: Vec<Value>,
}

impl Columns<'_> {
    fn take(&mut self, names: &[&str]) -> Option<usize> {
        self.sheet.find(names).filter(|&column| self.used.insert(column))
    }

    fn settings(&mut self) -> Result<Vec<Setting>> {
        let sheet = self.sheet;
        let mut found = Vec::new();
        for name in NUMBERS {
            if let Some(column) = self.take(&[name]) {
                let values = sheet.numbers(column)?.into_iter().map(Value::from).collect();
                found.push(Setting { column, name: name.into(), values });
            }
        }
        let in_tables = sheet
            .header
            .iter()
            .filter(|name| name.starts_with("ratings.") || name.starts_with("attributes."));
        for name in ["currency", "exclude"].into_iter().chain(in_tables.map(String::as_str)) {
            let Some(column) = self.take(&[name]) else { continue };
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

    /// Said so that a misspelt column is noticed.
    fn unused(&self) -> Option<String> {
        let filled = |column: &usize| self.sheet.rows.iter().any(|row| row.get(*column).is_some());
        let unused = (0..self.sheet.header.len()).filter(|column| !self.used.contains(column)).filter(filled);
        let names: Vec<_> = unused.map(|column| format!("`{}`", self.sheet.header[column])).collect();
        (!names.is_empty()).then(|| format!("these columns are not used: {}", names.join(", ")))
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
