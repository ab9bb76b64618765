//! What each column of a table of past projects is taken for. Every row here is made up.

use crate::Result;
use crate::cocomo::Driver;
use crate::table::{Input, Meaning, Overrides, Projects, Role, Sheet, Unit};

fn import_with(text: &str, settings: &str) -> Result<Projects> {
    Projects::new(Sheet::parse(text, "past.csv")?, &toml::from_str(settings).unwrap())
}

fn import(text: &str) -> Projects {
    import_with(text, "").unwrap()
}

fn named(projects: &Projects, role: Role) -> Vec<String> {
    projects
        .summary
        .clone()
        .columns
        .into_iter()
        .filter(|column| column.role == role)
        .map(|column| column.name)
        .collect()
}

/// Twenty projects with a size and an effort, and a column `x` that `formula` makes from those.
fn with_column(name: &str, formula: impl Fn(f64, f64) -> f64) -> Projects {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = format!("size,effort,{name}\n");
    for _ in 0..20 {
        let size = f64::from(random.u32(50..2000));
        let effort = (size * (4.0 + 12.0 * random.f64())).round();
        text += &format!("{size},{effort},{:.2}\n", formula(size, effort));
    }
    import(&text)
}

const PAST: &str = "\
Project,Start,Screens,KLOC,Language,ACAP,Team size,Duration,Estimated hours,Actual hours,Cost
Atlas,2021-03-01,12,4.5,C#,Very high,3,5,700,900,81000
Birch,2020-01-15,40,20,c++,low,6,11,4000,5200,470000
Cedar,2022-07-01,9,n/a,C#,N,2,3,350,400,35000
";

#[test]
fn a_usual_table_needs_no_flags() {
    let projects = import(PAST);
    let summary = projects.summary.clone();
    assert_eq!((&*summary.effort, summary.effort_unit), ("Actual hours", Some(Unit::Hours)));
    assert_eq!(summary.features, ["KLOC", "Screens", "Language", "ACAP", "Team size"]);
    assert_eq!(named(&projects, Role::Leak), ["Duration", "Estimated hours", "Cost"]);
    assert_eq!(projects.labels, ["Atlas", "Birch", "Cedar"]);
    let dataset = &projects.dataset;
    assert_eq!(dataset.effort, [900.0, 5200.0, 400.0]);
    assert_eq!(dataset.rows[..2], [[4.5, 12.0, 0.0, 4.0, 3.0], [20.0, 40.0, 1.0, 1.0, 6.0]]);
    assert!(dataset.rows[2][0].is_nan());
    let times = projects.times().unwrap();
    assert!(times[1] < times[0] && times[0] < times[2]);
}

#[test]
fn the_effort_and_its_unit_come_from_the_header() {
    for (header, effort, unit) in [
        ("Effort,N_effort", "Effort", None),
        ("Effort,Actual effort (PM)", "Actual effort (PM)", Some(Unit::Months)),
        ("Test effort,Total effort [h]", "Total effort [h]", Some(Unit::Hours)),
        ("Working days,mandays", "mandays", Some(Unit::Days)),
        ("Hours per day,person_weeks", "person_weeks", Some(Unit::Weeks)),
        ("Months,R&D effort", "R&D effort", None),
        ("Planned effort,actual", "actual", None),
        ("Size,Effort (thousand hours)", "Effort (thousand hours)", Some(Unit::Hours)),
    ] {
        let summary = import(&format!("{header}\n3,4\n")).summary.clone();
        assert_eq!((&*summary.effort, summary.effort_unit), (effort, unit));
    }
    assert_eq!(import("size,effort\n1,3 days\n2,1 day\n").summary.effort_unit, Some(Unit::Days));
    assert_eq!(import("size,effort\nFP,hours\n3,4\n").summary.effort_unit, Some(Unit::Hours));
    assert_eq!(import("effort,unit\n3,weeks\n").summary.effort_unit, Some(Unit::Weeks));
    assert_eq!(import("size,effort\n3,4\n").require_unit().unwrap_err().option(), Some("effort_unit"));
}

#[test]
fn bad_input_is_refused_by_place_or_cause() {
    for (text, cause) in [
        ("size,duration\n1,2\n", "no effort column among `size`, `duration`"),
        ("Dev effort,Test effort\n1,2\n", "`Dev effort`, `Test effort` are equally likely"),
        ("effort,effort\n1,2\n", "equally likely"),
        ("size,effort\n1,2\n3,0\n", "row 3, column `effort`: effort must be above 0"),
        ("size,effort\n1,-1\n", "row 2, column `effort`: effort must be above 0"),
        ("size,effort\n1,?\n", "the effort column `effort` is empty"),
        ("size,effort\n0,2\n", "row 2, column `size`: the main size cannot be 0"),
        ("size,effort\n-5,2\n", "row 2, column `size`: must be from 0"),
        ("reuse,effort\n1,2\nlots,3\n4,5\n", "row 3, column `reuse`: `lots` is not a number"),
        ("risk,effort\nlow,1\nhigh,2\nvery high,3\nhihg,4\n", "row 5, column `risk`: `hihg` is not one of"),
        ("effort,unit\n3,days\n4,hours\n", "row 3, column `unit`: effort is in hours here and in days above"),
    ] {
        let message = import_with(text, "").unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn nothing_is_dropped_or_retyped_silently() {
    let summary = import("size,experience,effort\n1,4,2\n3,5,\n5,-1,6\n").summary.clone();
    assert_eq!(summary.rows, 2);
    assert_eq!(
        summary.notes,
        ["Skipped row 3: no effort in `effort`.", "Read -1 as missing in `experience`, row 4."]
    );
}

#[test]
fn a_leak_is_found_by_its_values() {
    let formulas: [fn(f64, f64) -> f64; 5] =
        [|_, e| e * 95.0, |_, e| e.ln(), |s, e| e / s, |s, e| 152.0 * s / e, |s, e| e - s];
    for formula in formulas {
        assert_eq!(named(&with_column("x", formula), Role::Leak), ["x"]);
    }
    assert_eq!(named(&with_column("x", |size, _| size.sqrt()), Role::Number), ["x"]);
    assert_eq!(named(&with_column("LOC", |_, effort| effort * 10.0), Role::Size), ["size", "LOC"]);
}

#[test]
fn settings_override_each_guess() {
    let settings = r#"
        effort = "estimated_hours"
        effort_unit = "days"
        size = ["screens"]
        numbers = ["duration"]
        categories = ["team size"]
        ratings = ["language=c++<C#"]
        ignore = ["acap,cost"]
        id = "start"
    "#;
    let projects = import_with(PAST, settings).unwrap();
    assert_eq!(projects.summary.features, ["Screens", "Language", "Team size", "Duration"]);
    assert_eq!(projects.dataset.rows[0], [12.0, 1.0, 1.0, 5.0]);
    assert_eq!((projects.dataset.effort[0], projects.summary.effort_unit), (700.0, Some(Unit::Days)));
    assert_eq!(projects.labels[0], "2021-03-01");
    assert!(projects.summary.notes[0].starts_with("Used `Duration` as you asked"));
    assert_eq!(import_with(PAST, "features = ['acap', 'kloc']").unwrap().summary.features, ["KLOC", "ACAP"]);
    let clash = import_with(PAST, "size = ['kloc']\nignore = ['kloc']").unwrap_err();
    assert!(clash.to_string().contains("`KLOC` is named both as a size and as a column to ignore"));
}

#[test]
fn flags_take_a_column_from_the_settings() {
    let [flags, settings, expected]: [Overrides; 3] = [
        "effort = 'b'\nnumbers = ['Team Size']",
        "effort = 'a'\neffort_unit = 'days'\nignore = ['team_size', 'c']\nsheet = 'Data'",
        "effort = 'b'\nnumbers = ['Team Size']\nignore = ['c']\nsheet = 'Data'",
    ]
    .map(|text| toml::from_str(text).unwrap());
    assert_eq!(flags.over(&settings), expected);
}

#[test]
fn names_show_meanings() {
    for (name, values, expected) in [
        ("Size (FP)", ["120", "300"], Some((Meaning::FunctionPoints, 1.0))),
        ("Lines of code", ["1200", "300"], Some((Meaning::LinesOfCode, 1.0))),
        ("KSLOC", ["12", "3"], Some((Meaning::LinesOfCode, 1000.0))),
        ("loc", ["12.5", "3"], Some((Meaning::LinesOfCode, 1000.0))),
        ("Test LOC", ["1200", "300"], None),
        ("Story points", ["120", "300"], None),
        ("# developers", ["2", "3"], Some((Meaning::TeamSize, 1.0))),
        ("contributors", ["2", "3"], Some((Meaning::Contributors, 1.0))),
        ("Age (months)", ["2", "30"], Some((Meaning::AgeYears, 1.0 / 12.0))),
        ("AI assistance %", ["20", "0"], Some((Meaning::AiAssistance, 0.01))),
        ("AI assisted", ["yes", "no"], Some((Meaning::AiAssistance, 1.0))),
        ("vexp", ["vl", "h"], Some((Meaning::Rating(Driver::PlatformExperience), 1.0))),
        ("aexp", ["1.13", "0.91"], Some((Meaning::Multiplier(Driver::ApplicationExperience), 1.0))),
        ("pcap", ["2", "5"], None),
    ] {
        let input =
            import(&format!("effort,{name}\n5,{}\n9,{}\n", values[0], values[1])).summary.inputs.remove(0);
        assert_eq!(input.meaning.map(|meaning| (meaning, input.factor)), expected, "{name}");
    }
}

#[test]
fn a_saved_description_encodes_a_new_project() {
    let saved = serde_json::to_string(&import(PAST).summary.inputs).unwrap();
    let inputs: Vec<Input> = serde_json::from_str(&saved).unwrap();
    let encoded = inputs
        .iter()
        .zip(["7,5", "1,200", " C++", "VH", "4"])
        .map(|(input, text)| input.encode(text).unwrap());
    assert_eq!(encoded.collect::<Vec<_>>(), [7.5, 1200.0, 1.0, 4.0, 4.0]);
    assert_eq!(inputs[0].encode_quantity(2500.0), 2.5);
    assert!(inputs[2].encode("").unwrap().is_nan());
    assert_eq!(inputs[2].encode("C").unwrap_err().to_string(), "`Language`: `C` is not one of C#, c++");
}

#[test]
fn spellings_of_a_level_are_one_level() {
    let projects = import("effort,client\n1,Café\n2,CAFE\u{301}\n3,Ｃafé\n4,Bar\n");
    assert_eq!(projects.dataset.rows, [[1.0], [1.0], [1.0], [0.0]]);
}

#[test]
fn rows_may_name_repositories() {
    let projects = import("Repo URL,Commit,Hours\n.,v1,10\n.,v2,30\n../b,,20\n,,5\n");
    let found =
        projects.repositories.into_iter().map(|named| named.map(|named| (named.location, named.revision)));
    let expected = [Some((".", Some("v1"))), Some((".", Some("v2"))), Some(("../b", None)), None];
    assert!(found.eq(expected.map(|row| row.map(|(path, rev)| (path.into(), rev.map(str::to_owned))))));
    assert_eq!(projects.dataset.groups, [0, 0, 2, 3]);
    assert!(projects.summary.inputs.is_empty());
}
