//! Which columns are sizes, and which is the main one.

use super::profile::Profile;
use crate::table::meaning::are_multipliers;
use crate::table::names::{Name, among};
use crate::table::unit::is_scale;
use crate::table::{Meaning, Sheet};

const POINTS: &str =
    "fp fps afp ufp ufps adjfp rawfp fpcount fpcounts functionpoint functionpoints ifpug funktionspunkte";
const ADJUSTED: &str = "adjusted adjust ajust adj";
const RAW: &str = "unadjusted unadj raw rawfp ufp ufps non";
const LINES: &str = "loc sloc lloc ncloc nloc ncss dsi lines linesofcode";
const THOUSAND_LINES: &str = "kloc ksloc kdsi";
const OTHER: &str = "size points point cfp cosmic ucp sp storypoints größe umfang";
/// Things that are counted to size a system, in the singular.
const PARTS: &str = "input output inquiry inquirie enquiry enquirie query querie file interface ei eo eq ilf eif \
                     added changed deleted modified change transaction entity entitie screen scrn form report page \
                     table module component endpoint feature requirement story storie usecase classe function";
/// Words that do not narrow a size.
const PLAIN: &str = "size total project software system code source of in number num no nr n count counts function \
                     functional point points physical logical actual final delivered estimated est planned expected k thousand \
                     thousands production prod";

/// Kinds of size, from the best to be the main one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Points,
    RawPoints,
    /// Function points that are the plain sum of other columns, and so unadjusted whatever their name says.
    SummedPoints,
    Lines,
    Other,
    /// A size with a word that narrows it, such as `Test LOC`.
    Narrowed,
    Part,
}

/// The kind of size that a name shows.
pub fn kind(name: &Name) -> Option<Kind> {
    let is_plain = |word: &String| {
        is_scale(word)
            || [POINTS, ADJUSTED, RAW, LINES, THOUSAND_LINES, PLAIN].iter().any(|list| among(list, word))
    };
    let whole = name.words.iter().all(is_plain) || name.words.len() == 1;
    let points = name.has(POINTS) || name.has("points") && (name.has(ADJUSTED) || name.has(RAW));
    let lines = name.has(LINES) || name.has(THOUSAND_LINES) || name.ends("kloc sloc");
    let is_part = |word: &str| among(PARTS, word.strip_suffix('s').unwrap_or(word));
    // One letter may lead, as in `nfiles`.
    let counts =
        |word: &String| is_part(word) || word.len() > 4 && word.strip_prefix(['n', 'e']).is_some_and(is_part);
    let other_points = name.has("points") && name.only(&[OTHER, PLAIN, "story object use case feature"]);
    match (points, lines) {
        (true, _) | (_, true) if !whole => Some(Kind::Narrowed),
        (true, _) => Some(if name.has(RAW) { Kind::RawPoints } else { Kind::Points }),
        (_, true) => Some(Kind::Lines),
        _ if other_points || name.has(OTHER) && name.only(&[OTHER, PLAIN]) => Some(Kind::Other),
        _ if name.has("points") => Some(Kind::Narrowed),
        _ if is_part(&name.key) => Some(Kind::Part),
        _ => (name.words.iter().any(counts)
            && name.words.iter().all(|word| counts(word) || among(PLAIN, word)))
        .then_some(Kind::Part),
    }
}

/// Whether a column is a size by its name, and its values agree.
pub fn is_size(column: &Profile) -> bool {
    let is_factor = || !column.values.is_empty() && are_multipliers(&column.values);
    match kind(&column.name) {
        None => false,
        Some(Kind::Points | Kind::RawPoints) => column.scale().is_none() && !is_factor(),
        Some(Kind::Lines) => column.scale().is_none(),
        Some(Kind::Part) => {
            column.is_numeric() && (column.values.is_empty() || column.known().any(|count| count > 6.0))
        }
        Some(_) => column.numbers > 0,
    }
}

/// Puts the main size first.
pub fn sort(sizes: &mut [&Profile], rows: usize) {
    let parts: Vec<_> = sizes.iter().copied().filter(|size| kind(&size.name) == Some(Kind::Part)).collect();
    let sum = |row: usize| parts.iter().filter_map(|part| part.values.get(row)).sum::<f64>();
    let is_sum = |size: &Profile| {
        parts.len() > 1 && size.values.iter().enumerate().all(|(row, value)| *value == sum(row))
    };
    sizes.sort_by_cached_key(|size| {
        let kind = kind(&size.name)
            .map(|kind| if kind < Kind::Lines && is_sum(size) { Kind::SummedPoints } else { kind });
        (2 * size.filled < rows, kind)
    });
    // A count of parts may be 0, which a main size may not.
    if sizes.first().is_some_and(|first| kind(&first.name) >= Some(Kind::Narrowed))
        && let Some(main) = sizes.iter().position(|size| size.known().all(|value| value > 0.0))
    {
        sizes[..=main].rotate_right(1);
    }
}

/// What a size measures, and the factor to that unit.
pub fn meaning(sheet: &Sheet, column: &Profile) -> Option<(Meaning, f64)> {
    let unit = sheet.unit_in_cells(column.index).map_or("", |(_, unit)| unit);
    let name = Name::new(&format!("{} {unit}", column.name.text));
    let scale = sheet.units(column.index).scale;
    match kind(&name)? {
        Kind::Points | Kind::RawPoints => Some((Meaning::FunctionPoints, scale)),
        Kind::Lines if scale > 1.0 => Some((Meaning::LinesOfCode, scale)),
        Kind::Lines => {
            let named = name.has(THOUSAND_LINES) || name.ends(THOUSAND_LINES);
            // Nobody counts part of a line, so small sizes with fractions are in thousands.
            let fractional = column.known().any(|size| size.fract() != 0.0)
                && 2 * column.known().filter(|size| *size < 1000.0).count() > column.numbers;
            Some((Meaning::LinesOfCode, if named || fractional { 1000.0 } else { 1.0 }))
        }
        _ => None,
    }
}
