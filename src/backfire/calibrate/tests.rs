//! The bundled ratios, and the counts and measurements under them.

use super::*;
use crate::progress::Silent;
use crate::remote::Fetcher;
use crate::table::Sheet;

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/calibration/ratios/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn sheet(name: &str) -> Sheet {
    Sheet::parse(&text(name), name).unwrap()
}

/// The distinct rows of these columns.
fn rows<const N: usize>(name: &str, columns: [&str; N]) -> BTreeSet<[String; N]> {
    let sheet = sheet(name);
    let columns = columns.map(|column| sheet.require(&[column]).unwrap());
    sheet.rows.iter().map(|row| columns.map(|column| row.raw(column).to_owned())).collect()
}

fn measured() -> Vec<Project> {
    read(sheet("measurements.csv"), &Fetcher::default(), &Silent).unwrap().projects
}

#[test]
fn the_stored_fit_equals_a_fresh_one() {
    assert_eq!(&calibrate(&measured(), Start::Scratch, false).unwrap().ratios, Ratios::calibrated());
}

#[test]
fn every_listed_implementation_is_measured() {
    let columns = ["specification", "function_points", "owner", "repository", "commit", "folder"];
    assert_eq!(rows("measurements.csv", columns), rows("implementations.tsv", columns));
}

#[test]
fn only_applications_have_function_points() {
    for [specification, points, kind] in
        rows("implementations.tsv", ["specification", "function_points", "kind"])
    {
        assert_ne!(specification.is_empty(), points.is_empty(), "{specification}");
        assert_eq!(points.is_empty(), kind.is_empty(), "{specification}");
    }
}

#[test]
fn each_itemised_count_sums_to_its_listed_total_by_the_nesma_weights() {
    let listed = rows("implementations.tsv", ["repository", "commit", "function_points"]);
    for [repository, commit, points] in listed.iter().filter(|[.., points]| !points.is_empty()) {
        let count = text(&format!("applications/{}.md", repository.replace('/', "__")));
        assert!(count.contains(commit), "{repository}");
        let mut total = 0;
        for line in count.lines() {
            let cells: Vec<_> = line.split('|').map(str::trim).collect();
            let [_, kind, number, functions, _, _] = cells[..] else { continue };
            let weight = match kind {
                // The table of totals has a weight in place of the functions.
                _ if functions.parse::<usize>().is_ok() => continue,
                "ILF" => 7,
                "EIF" | "EO" => 5,
                "EI" | "EQ" => 4,
                _ => continue,
            };
            let named = functions.split("; ").count();
            assert_eq!(named.to_string(), number, "{repository}: {line}");
            total += weight * named;
        }
        assert_eq!(&total.to_string(), points, "{repository}");
    }
}

/// Also prints the manual's table of slices.
#[test]
fn applications_left_out_are_on_the_scale_of_their_counts_and_within_the_range() {
    let projects = measured();
    let splits = folds::splits(&checked(&projects).unwrap(), OWNER_FOLDS, Project::team, false);
    let sizes = accuracy::held_out(&splits, Start::Scratch);
    let kinds = rows("implementations.tsv", ["owner", "kind"]);
    let mut slices: BTreeMap<String, Vec<Size>> = BTreeMap::new();
    for size in &sizes {
        let [_, kind] = kinds.iter().find(|[owner, _]| owner == size.project.team()).unwrap();
        let lines = match size.project.lines.values().sum::<u64>() {
            ..5_000 => "Logical lines: under 5,000",
            5_000..20_000 => "Logical lines: 5,000 to 20,000",
            _ => "Logical lines: over 20,000",
        };
        for slice in ["All".into(), format!("Kind: {kind}"), lines.into()] {
            slices.entry(slice).or_default().push(*size);
        }
    }
    let score = |sizes: &[Size]| {
        let covered = accuracy::coverage(sizes, Ratios::calibrated().range_factor).unwrap();
        (Comparison::of(sizes, Start::Scratch).unwrap().trained, covered)
    };
    for (name, sizes) in &slices {
        let (Scores { mdmre, median_ratio, .. }, covered) = score(sizes);
        println!("| {name} | {} | {mdmre:.2} | {median_ratio:.2} | {covered:.0}% |", sizes.len());
    }
    let (all, covered) = score(&sizes);
    assert!((0.8..=1.25).contains(&all.median_ratio) && covered >= 70.0, "{all:?}, {covered}% covered");
}

#[test]
fn the_classic_table_is_spr_else_jones_else_level_6() {
    let ratio = |name| Ratios::classic().ratio(Language::from_name(name).unwrap());
    for (name, expected) in [("Java", 36.0), ("C Header", 128.0), ("Assembly", 320.0), ("JSX", 71.11)] {
        assert_eq!((ratio(name).lines_per_point, ratio(name).has_evidence), (expected, true), "{name}");
    }
    assert_eq!((ratio("Rust").lines_per_point, ratio("Rust").has_evidence), (320.0 / 6.0, false));
    for [name] in rows("published.tsv", ["language"]) {
        assert!(Ratios::classic().ratio(Language::from_name(&name).unwrap()).has_evidence, "{name}");
    }
}

#[test]
fn every_language_has_a_ratio_near_the_others() {
    let ratio = |name| Ratios::calibrated().ratio(Language::from_name(name).unwrap());
    let java = ratio("Java").lines_per_point;
    for language in Language::all() {
        let found = ratio(language.name()).lines_per_point;
        assert!((java / 4.0..java * 6.0).contains(&found), "{language}: {found}");
    }
    for name in ["Rust", "TSX", "C Header", "Vue", "Sass", "SQL", "BASH"] {
        assert!(ratio(name).has_evidence, "{name}");
    }
    assert!(!ratio("LOLCODE").has_evidence);
}
