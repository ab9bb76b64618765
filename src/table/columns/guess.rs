//! What a column is, by its own name and values.

use super::profile::Profile;
use super::{Role, leaks, sizes};
use crate::table::meaning::of_team;
use crate::table::names::{Name, REPOSITORY, REVISION, among, key};

const ID: &str = "id uid uuid no nr num number key index idx row record project proj projekt name title system case # \
                  ref reference ticket issue version";
const CODES: &str = "type code kind category class mode group language lang hardware hw platform os database dbms \
                     domain sector industry client customer center centre department division unit region country \
                     method methodology framework app application source resource vendor used status";
const QUANTITY: &str = "experience exp size number count level degree lines of complexity skill fte age qa ai dev \
                        risk doc ui ux";
const START: &str = "start started begin began kickoff syear created starts startdate startdatum beginn anfang \
                     début debut inicio início inizio 開始 開始日";
const END: &str = "end ended finish finished completed completion delivered delivery closed resolved release released golive \
                   enddate enddatum ende fin fim fine 終了 終了日";
const PROSE: &str = "notes note comment comments description remarks summary";
/// A column of text with more different values than this is not taken for a category.
const LEVELS: usize = 100;

/// The role of a column that the user has said nothing of, and why it is left out if it is.
pub fn role(column: &Profile, rows: usize, nominal: bool) -> (Role, String) {
    if column.filled == 0 {
        return (Role::Unused, "it is empty".into());
    }
    let labels = [
        (is_repository(column), Role::Repository),
        (is_id(column, rows), Role::Id),
        (is_date(column), Role::Date),
    ];
    let role =
        labels.iter().find(|(fits, _)| *fits).map_or_else(|| usable(column, nominal), |(_, role)| *role);
    let names_rows =
        column.index == 0 && column.distinct.len() == rows && (rows >= 10 || !is_coded(&column.name));
    if let Some(reason) = leak(column, role) {
        (Role::Leak, reason.into())
    } else if role == Role::Category && names_rows {
        (Role::Id, String::new())
    } else if let Some(reason) = useless(column, role, rows) {
        (Role::Unused, reason.into())
    } else {
        (role, String::new())
    }
}

/// Why a column that would otherwise have `role` is a leak by its name.
fn leak(column: &Profile, role: Role) -> Option<&'static str> {
    let name = &column.name;
    let exempt = match role {
        Role::Repository | Role::Id => true,
        Role::Date => !name.has(leaks::ESTIMATE),
        // Sizes are estimated before the work starts, so that word does not make one a leak.
        Role::Size => sizes::kind(name) != Some(sizes::Kind::Narrowed),
        _ => of_team(name).is_some(),
    };
    if exempt { None } else { leaks::by_name(column) }
}

/// Why models could learn nothing from a column.
fn useless(column: &Profile, role: Role, rows: usize) -> Option<&'static str> {
    let (name, distinct) = (&column.name, column.distinct.len());
    let enough_rows = rows >= if is_coded(name) { 10 } else { 5 };
    let all_differ = distinct > LEVELS || enough_rows && 10 * distinct > 9 * column.filled;
    let is_constant = distinct == 1 && rows > 1 && of_team(name).is_none();
    match role {
        Role::Category if name.is(PROSE) => Some("it is free text"),
        Role::Category if all_differ => Some("too many rows have a value of their own"),
        Role::Category | Role::Number if is_constant => Some("it has only one value"),
        _ => None,
    }
}

/// How models would read a column.
pub fn usable(column: &Profile, nominal: bool) -> Role {
    let name = &column.name;
    if sizes::is_size(column) {
        Role::Size
    } else if column.scale().is_some() {
        Role::Rating
    } else if !column.is_numeric() {
        if column.numbers > 0 && of_team(name).is_some() { Role::Number } else { Role::Category }
    } else if name.has(QUANTITY) && !name.is("team") || name.text.contains(['#', '%']) {
        Role::Number
    } else if nominal || holds_codes(column) {
        Role::Category
    } else {
        Role::Number
    }
}

/// Whether numbers stand for names, with no order among them.
fn holds_codes(column: &Profile) -> bool {
    let name = &column.name;
    if is_coded(name) {
        return column.values.is_empty() || column.is_whole(0.0, f64::MAX);
    }
    // A name of two or three letters says nothing of an order, and a few small numbers under it are mostly codes.
    let is_opaque = (2..=3).contains(&name.key.len()) && name.words.len() == 1;
    let repeats = column.filled >= 3 * column.distinct.len() && column.filled >= 10;
    repeats
        && (is_opaque && column.is_whole(0.0, 12.0)
            || column.is_whole(0.0, 1.0) && column.distinct.len() == 2)
}

fn is_coded(name: &Name) -> bool {
    name.words.last().is_some_and(|word| among(CODES, word)) || name.has("typeof kindof")
}

fn is_id(column: &Profile, rows: usize) -> bool {
    let name = &column.name;
    let counts_rows = column.index == 0
        && rows >= 5
        && column.is_whole(0.0, rows as f64)
        && column.values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
        && sizes::kind(name).is_none()
        && of_team(name).is_none();
    let compound =
        |first: &str| name.key.strip_prefix(first).is_some_and(|rest| among(ID, rest) || rest == "code");
    name.is(ID)
        || name.words.last().is_some_and(|word| word == "id")
        || ["project", "projekt", "proj", "record", "row", "job", "system", "issue"].into_iter().any(compound)
        || counts_rows
}

fn is_date(column: &Profile) -> bool {
    let name = &column.name;
    let is_year = column.is_whole(1950.0, 2100.0) || column.is_whole(50.0, 99.0);
    let says_when = name.has("date datum timestamp") || name.has(START) || name.has(END);
    let says_year = (name.has("jahr fy") || name.words.iter().any(|word| word.ends_with("year")))
        && !name.has("experience exp");
    // Excel numbers its days from 1900, so those since 1954 are above 20,000.
    let is_serial = column.known().next().is_some() && column.known().all(|day| day > 20_000.0);
    let only_when = name.only(&[START, END, "date datum timestamp actual project at on"]);
    column.holds_dates()
        || (says_year || says_when && only_when) && is_year
        || only_when && says_when && is_serial
        || only_when
            && says_when
            && column.numbers == 0
            && column.mostly(|text| text.contains(char::is_numeric))
        || name.is("date year")
}

/// Orders the dates that could put projects in time order, from the best.
pub fn date_rank(name: &Name) -> (bool, bool) {
    (!name.has(START), name.has(END))
}

/// Whether a column of dates says when work on each project began. A record may be created long after that.
pub fn is_start(name: &Name) -> bool {
    name.has(START) && !name.has(END) && !name.has("created")
        || name.is("from datefrom fromdate since von ab desde")
}

/// Whether a column of dates says when each project ended.
pub fn is_end(name: &Name) -> bool {
    name.has(END) && !name.has(START) || name.is("to dateto todate until bis hasta")
}

fn is_repository(column: &Profile) -> bool {
    let is_remote = |text: &str| {
        text.ends_with(".git")
            || ["git@", "ssh://", "git://"].iter().any(|start| text.starts_with(start))
            || text
                .strip_prefix("https://github.com/")
                .is_some_and(|path| path.trim_end_matches('/').split('/').count() == 2)
    };
    let name = &column.name;
    // In a table of past projects, a location is an office.
    let is_named = is_listed(REPOSITORY, name) && !name.is("location")
        || !name.words.is_empty()
            && name.only(&["repository repo git github gitlab clone url path directory dir folder checkout"]);
    !column.is_numeric() && (is_named || column.mostly(is_remote))
}

pub fn is_revision(name: &Name) -> bool {
    !name.words.is_empty()
        && name.words.iter().all(|word| REVISION.contains(&&**word) || among("git hash", word))
}

fn is_listed(names: &[&str], name: &Name) -> bool {
    names.iter().any(|listed| key(listed) == name.key)
}
