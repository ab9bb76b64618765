//! A list of projects, as a person keeps it in a text file or a spreadsheet.

mod read;
mod write;

/// The names that each column of an entry goes by. The first is the one that we write.
const REPOSITORY: &[&str] =
    &["repository", "repo", "url", "path", "location", "clone_url", "repo_url", "repository_url", "git_url"];
const NAME: &[&str] = &["name", "project", "project_name"];
const SUBFOLDER: &[&str] = &["subfolder", "subdirectory", "subpath"];
const REVISION: &[&str] = &["revision", "rev", "commit", "ref", "tag", "branch"];
const GROUP: &[&str] = &["group", "team", "department"];
const OWNER: &[&str] = &["organisation", "organization"];

/// The settings that are numbers, and that a column can give. The first five are in every written list.
const NUMBERS: [&str; 7] =
    ["contributors", "team_size", "age_years", "ai_assistance", "rate", "hours_per_day", "availability"];
