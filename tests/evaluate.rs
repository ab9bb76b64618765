//! `evaluate`, through the binary. The tables are synthetic.

use crate::common::{Run, Scratch};

const QUICK: [&str; 4] = ["evaluate", "past.csv", "--models", "ensemble,power-law"];

/// Effort follows size, and doubles at the second site. Each client has three projects.
fn projects(count: u32) -> Scratch {
    let mut random = fastrand::Rng::with_seed(1);
    let mut table = "Project,Year,Site,Client,Function points,Effort (hours)\n".to_owned();
    for row in 0..count {
        let (points, (site, factor)) =
            (random.u32(20..2000), [("north", 5.0), ("south", 10.0)][row as usize % 2]);
        let hours = f64::from(points) * factor * (0.8 + 0.4 * random.f64());
        table += &format!("p{row},{},{site},c{},{points},{hours:.0}\n", 1980 + row, row / 3);
    }
    with_table(&table)
}

fn with_table(table: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("past.csv", table);
    scratch
}

fn quick(scratch: &Scratch, flags: &[&str]) -> serde_json::Value {
    scratch.json(&[&QUICK, flags].concat())
}

#[test]
fn the_median_scores_as_worked_by_hand() {
    // Left out in turn, 10, 20 and 60 get 40, 35 and 15: errors of 30, 15 and 45. Guessing errs by 100 ÷ 3.
    let scratch = with_table("Project,Function points,Effort (hours)\na,1,10\nb,2,20\nc,6,60\n");
    let found = scratch.json(&["evaluate", "past.csv"]);
    let measure = |model: &str, name: &str| found["models"][model][name].as_f64().unwrap();
    for (name, expected) in [("mar", 30.0), ("sa", 10.0), ("mmre", 1.5), ("mdmre", 0.75), ("pred25", 0.0)] {
        assert!((measure("median", name) - expected).abs() < 1e-9, "{name}");
    }
    assert!((measure("power-law", "sa") - 100.0).abs() < 1e-6);
    assert_eq!(found["models"].as_object().unwrap().len(), 9);
    assert_eq!(found["columns"]["features"], serde_json::json!(["Function points"]));
    assert_eq!(found["validation"], "leave-one-out");
}

#[test]
fn it_recommends_a_model_or_says_that_none_beats_the_median() {
    let scratch = projects(42);
    assert!(scratch.run(&QUICK).ok().contains("Use ensemble (the default)"));
    let blind = [&QUICK[..], &["--no-size", "--ignore", "Site,Client"]].concat();
    assert!(scratch.run(&blind).ok().contains("No model beats the median"));
}

#[test]
fn the_seed_sets_the_folds_and_threads_change_nothing() {
    let scratch = projects(42);
    let run = |seed, threads| {
        let flags = ["evaluate", "past.csv", "--format", "csv", "--folds", "3", "--seed", seed];
        Run::of(scratch.binary().args(flags).env("RAYON_NUM_THREADS", threads)).ok()
    };
    assert_eq!(run("1", "1"), run("1", "4"));
    assert_ne!(run("1", "1"), run("2", "1"));
}

#[test]
fn it_splits_groups_and_keeps_time_order() {
    let scratch = projects(12);
    let split = quick(&scratch, &["--split-by", "site"]);
    assert_eq!(
        (&split["subsets"][1]["value"], &split["subsets"][1]["projects"]),
        (&"south".into(), &6.into())
    );
    assert!(
        quick(&scratch, &["--split-by", "client"])["warnings"][0].as_str().unwrap().contains("fewer than 5")
    );
    assert_eq!(quick(&scratch, &["--group-by", "client"])["folds"], 4);
    assert_eq!(quick(&scratch, &["--time-order"])["tested"], 8);
}

#[test]
fn predictions_in_time_order_use_only_the_past() {
    let scratch = with_table("Project,Year,Effort (hours)\n=c,2003,500\na,2001,10\nb,2002,30\n");
    scratch
        .run(&["evaluate", "past.csv", "--model", "median", "--time-order", "--predictions", "out.csv"])
        .ok();
    let written = std::fs::read_to_string(scratch.root().join("out.csv")).unwrap();
    let lines: Vec<_> = written.lines().collect();
    assert!(lines.len() == 3 && lines[1].starts_with(",'=c,median,500,20,"), "{written}");
    // The first project tested has no earlier error to take a range from.
    assert!(lines[2].starts_with(",b,median,30,10,,,Written by"), "{written}");
}

#[test]
fn bad_requests_are_refused_and_the_table_survives() {
    let scratch = projects(8);
    let refused = |flags: &[&str], cause| scratch.run(&[&QUICK, flags].concat()).refused(&[cause]);
    refused(&["--folds", "1"], "--folds");
    refused(&["--folds", "3", "--leave-one-out"], "cannot be used with");
    refused(&["--split-by", "planet"], "planet");
    refused(&["--group-by", "site"], "at least 3 independent projects");
    refused(&["--predictions", "./past.csv"], "being read");
    refused(&["--output", "past.csv"], "being read");
    refused(&["--output", "a.csv", "--predictions", "a.csv"], "the same file");
    assert_eq!(quick(&scratch, &[])["projects"], 8);
    projects(600)
        .run(&["evaluate", "past.csv", "--ignore", "Year", "--leave-one-out"])
        .refused(&["at most 416 folds"]);
    scratch.run(&["replicate", "pop1", "."]).refused(&["cocomo81.csv"]);
}
