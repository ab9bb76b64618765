//! A list of projects, as a person keeps it in a text file or a spreadsheet.

use super::{Inventory, Listed, Location, discover::shown, stated};
use crate::table::{Meaning, Overrides, Picker, REPOSITORY, REVISION, Row, Sheet, Unit, Units, name_key};
use crate::{Error, Result, settings::Settings};
use serde_json::{Value, json};
use std::{collections::BTreeSet, path::Path};

/// The names that each column of an entry goes by. The first is the one that we write.
const NAME: &[&str] = &["name", "project", "project_name"];
const SUBFOLDER: &[&str] = &["subfolder", "subdirectory", "subpath"];
const GROUP: &[&str] = &["group", "team", "department"];
const OWNER: &[&str] = &["organisation", "organization"];

/// The settings that are numbers, each with its columns' names and what such a column measures. The first five are
/// in every written list.
const NUMBERS: [(&[&str], Option<Meaning>); 7] = [
    (&["contributors"], Some(Meaning::Contributors)),
    (&["team_size"], Some(Meaning::TeamSize)),
    (&["age_years"], Some(Meaning::AgeYears)),
    (&["ai_assistance"], Some(Meaning::AiAssistance)),
    (&["rate", "hourly rate", "rate per hour"], None),
    (&["hours_per_day"], None),
    (&["availability"], None),
];

impl Inventory {
    /// Adds the entries of a list: a path or URL on each line, or a table. Paths are from the list's folder.
    pub fn read_list(&mut self, path: &Path, layout: &Overrides) -> Result<()> {
        let sheet = Sheet::read_list(path, REPOSITORY, layout)?;
        let mut columns = Picker::new(&sheet);
        let repository = columns.take(REPOSITORY).map_or_else(|| sheet.require(&REPOSITORY[..2]), Ok)?;
        let [name, subfolder, revision, group, owner] =
            [NAME, SUBFOLDER, REVISION, GROUP, OWNER].map(|names| columns.take(names));
        let settings = settings(&mut columns)?;
        // The column by which a written list is known to be untouched.
        columns.take(&["checksum"]);
        let mut placeless = Vec::new();
        let folder = path.parent().unwrap_or(Path::new(""));
        for (row, settings) in sheet.rows.iter().zip(settings) {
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
            let entry = Listed {
                name: text(name).unwrap_or_else(|| usual().join("/")),
                location,
                subfolder,
                revision: text(revision),
                group: text(group),
                owner: text(owner),
                settings,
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

    /// The header and the rows of a list that is to be saved at `path`, with empty columns to fill in.
    pub(crate) fn into_list(self, path: &Path) -> Result<(Vec<String>, Vec<Vec<String>>)> {
        let file = std::path::absolute(path).map_err(Error::io(path))?;
        let folder = file.parent().unwrap_or(&file);
        let entries = self.settled()?.projects;
        let settings: Vec<_> =
            entries.iter().map(|entry| stated::beyond(&entry.settings, &Settings::default())).collect();
        let usual = &NUMBERS.map(|(names, _)| names[0])[..5];
        let others = settings.iter().flat_map(|stated| stated.keys()).map(String::as_str);
        let others: BTreeSet<_> = others.filter(|name| !usual.contains(name)).collect();
        let names: Vec<_> = usual.iter().copied().chain(others).collect();

        let own = [REPOSITORY, NAME, SUBFOLDER, REVISION, GROUP, OWNER].map(|names| names[0]);
        let header = own.iter().chain(&names).map(|&name| name.to_owned()).collect();
        let rows = entries.into_iter().zip(&settings).map(|(entry, stated)| {
            let Listed { location, name, subfolder, revision, group, owner, .. } = entry;
            let own = [Some(address(&location, folder)), Some(name), subfolder, revision, group, owner];
            let cells = own.into_iter().chain(names.iter().map(|&name| stated.get(name).cloned()));
            cells.map(Option::unwrap_or_default).collect()
        });
        Ok((header, rows.collect()))
    }
}

/// A path under `folder` starts with `./`, so that it can never be read as `owner/name` or as a URL.
fn address(location: &Location, folder: &Path) -> String {
    let Location::Path(path) = location else { return location.to_string() };
    let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
    path.strip_prefix(folder)
        .map_or_else(|_| path.clone(), |below| Path::new(".").join(below))
        .display()
        .to_string()
}

/// The settings of each row. A cell is read as a settings file's value would be, and so has the same limits.
fn settings(columns: &mut Picker) -> Result<Vec<Settings>> {
    let sheet = columns.sheet;
    let mut rows = vec![Settings::default(); sheet.rows.len()];
    // `name` may be `table.name`.
    let mut set = |column: usize, name: &str, values: Vec<Value>| -> Result<()> {
        for (row, value) in values.into_iter().enumerate().filter(|(_, value)| !value.is_null()) {
            let stated = name
                .split_once('.')
                .map_or(json!({ name: value }), |(table, key)| json!({ table: { key: value } }));
            let stated =
                serde_json::from_value(stated).map_err(|cause| sheet.error_at(row, column, cause))?;
            rows[row] = std::mem::take(&mut rows[row]).or(stated);
        }
        Ok(())
    };
    for (names, meaning) in NUMBERS {
        // As in `Rate €/h`, whose unit has no brackets.
        let with_unit = sheet
            .header
            .iter()
            .filter(|name| name_key(name).starts_with("rate") && Units::read(name).unknown == [names[0]]);
        let names: Vec<_> = names.iter().copied().chain(with_unit.map(String::as_str)).collect();
        let Some(column) = columns.take_or(&names, meaning) else { continue };
        let values = if names[0] == "rate" { rates(sheet, column)? } else { columns.quantities(column)? };
        if let Some(currency) = sheet.units(column).currency.filter(|_| sheet.find(&["currency"]).is_none()) {
            set(column, "currency", values.iter().map(|rate| rate.map(|_| &*currency).into()).collect())?;
        }
        set(column, names[0], values.into_iter().map(Value::from).collect())?;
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
        let texts = sheet.texts(column).into_iter();
        set(column, name, texts.map(|text| text.map(unguarded).map_or(Value::Null, value)).collect())?;
    }
    Ok(rows)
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

/// Without the apostrophe that keeps a spreadsheet from running a cell.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}
