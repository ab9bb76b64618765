//! A list of projects, as a person keeps it in a text file or a spreadsheet.

mod read;
mod write;

use crate::table::Meaning;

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
