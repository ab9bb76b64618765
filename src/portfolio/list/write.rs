//! From entries to a list that reads back as the same entries, less their credentials.

use super::{GROUP, NAME, NUMBERS, OWNER, SUBFOLDER};
use crate::portfolio::{Entry, Inventory, stated};
use crate::remote::Location;
use crate::settings::Settings;
use crate::table::{REPOSITORY, REVISION};
use crate::{Error, Result};
use std::collections::BTreeSet;
use std::path::Path;

impl Inventory {
    /// The header and the rows of a list that is to be saved at `path`, with empty columns to fill in.
    pub fn into_list(self, path: &Path) -> Result<(Vec<String>, Vec<Vec<String>>)> {
        let file = std::path::absolute(path).map_err(Error::io(path))?;
        let folder = file.parent().unwrap_or(&file);
        let entries = self.settled()?.entries;
        let settings: Vec<_> =
            entries.iter().map(|entry| stated::beyond(&entry.settings, &Settings::default())).collect();
        let usual = &NUMBERS.map(|(names, _)| names[0])[..5];
        let others = settings.iter().flat_map(|stated| stated.keys()).map(String::as_str);
        let others: BTreeSet<_> = others.filter(|name| !usual.contains(name)).collect();
        let names: Vec<_> = usual.iter().copied().chain(others).collect();

        let own = [REPOSITORY, NAME, SUBFOLDER, REVISION, GROUP, OWNER].map(|names| names[0]);
        let header = own.iter().chain(&names).map(|&name| name.to_owned()).collect();
        let rows = entries.into_iter().zip(&settings).map(|(entry, stated)| {
            let Entry { location, name, subfolder, revision, group, owner, .. } = entry;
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
