mod datasets;
mod import;
mod properties;
mod reading;

use super::{Overrides, Projects, Sheet};

fn read_projects(path: &std::path::Path) -> crate::Result<Projects> {
    Projects::new(Sheet::read(path, &Overrides::default())?, &Overrides::default())
}
