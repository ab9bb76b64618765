//! Seeded properties of the table readers. `TABLE_CASES` sets how many cases each one tries.

use crate::table::{Overrides, Projects, Sheet};
use fastrand::Rng;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TABLE_CASES").map_or(300, |cases| cases.parse().unwrap())
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

#[test]
fn a_table_survives_any_way_of_writing_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    for seed in seeds() {
        let random = &mut Rng::with_seed(seed);
        let separator = pick(random, &[",", ";", "\t", "|"]);
        let (decimal, group) = [(".", ""), (".", ","), (",", "."), (",", " "), (".", "'")][random.usize(..5)];
        let quote_all = random.bool();
        let line = |cells: [String; 3]| {
            let quoted = |cell: String| match quote_all
                || cell.contains([';', '|', '\t', '"'])
                || cell.contains(separator)
            {
                true => format!("\"{}\"", cell.replace('"', "\"\"")),
                false => cell,
            };
            cells.map(quoted).join(separator)
        };
        let cents: Vec<u32> = (0..random.usize(1..12)).map(|_| random.u32(100..99_999_999)).collect();
        let mut lines = vec![pick(random, &["", "Past work", "# exported"]).to_owned()];
        lines.push(line(["Name", "Size", "Effort"].map(str::to_owned)));
        for (index, cents) in cents.iter().enumerate() {
            let whole = match cents / 100 {
                whole @ ..1000 => whole.to_string(),
                whole => format!("{}{group}{:03}", whole / 1000, whole % 1000),
            };
            let name = format!("{} {index}", pick(random, &["app", "a, b", "x;y", "say \"hi\"", "été"]));
            lines.push(line([
                name,
                random.u32(1..900).to_string(),
                format!("{whole}{decimal}{:02}", cents % 100),
            ]));
            lines.extend((random.u8(..5) == 0).then(String::new));
        }
        let text = lines.join(pick(random, &["\n", "\r\n", "\r"]));
        std::fs::write(&path, &text).unwrap();
        let read = super::read_projects(&path);
        let expected: Vec<_> = cents.iter().map(|cents| f64::from(*cents) / 100.0).collect();
        let effort = read.map(|projects| projects.dataset.effort).map_err(|error| error.to_string());
        assert_eq!(effort, Ok(expected), "seed {seed}: {text}");
    }
}

const SAMPLES: [&str; 4] = [
    "Title\nid,start,FP,risk,repo,x,effort\n1,2020-01-02,10,low,a,1,5\n2,3/4/21,20,high,b,2,9.5\n3,Q1 2022,?,n,c,4,7\n\
     4,May 2020,8,vh,d,8,3\n5,2019-01,9,l,e,9,4\n6,2018-02,30,h,f,3,20\nTotal,,77,,,,48.5\n",
    "name;size;effort\n;KLOC;hours\n\"a;b\";1,5;1.200,5\nc;2;37:30\n",
    "@relation r\n@attribute 'a b' {x,y}\n@attribute loc real\n@attribute effort real\n@data\nx,1,2\n{1 3,2 4}\n'y',?,5\n",
    "# list\n./a\nhttps://example.com/b.git # old\n",
];
const PIECES: [&str; 30] = [
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "\"",
    "'",
    "\\",
    "{",
    "}",
    "%",
    "#",
    " ",
    "é",
    "１",
    "\u{feff}",
    "\0",
    "-",
    ".",
    ":",
    "e999",
    "0",
    "99999999999999999999",
    "?",
    "Total",
    "@data",
    "sep=",
    "(",
    ")",
    "FP",
];

#[test]
fn damaged_text_never_panics_or_gives_an_unusable_dataset() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    for seed in seeds() {
        let random = &mut Rng::with_seed(seed);
        let mut bytes = pick(random, &SAMPLES).as_bytes().to_vec();
        for _ in 0..random.usize(1..8) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + [0, 0, 1, 3, 40][random.usize(..5)]);
            bytes.splice(start..end, pick(random, &PIECES).bytes());
        }
        std::fs::write(&path, &bytes).unwrap();
        let listed = Sheet::read_list(&path, &["repo"], &Overrides::default());
        assert!(listed.is_err() || listed.is_ok_and(|list| !list.rows.is_empty()), "seed {seed}");
        if let Ok(projects) = super::read_projects(&path) {
            check(&projects, seed);
        }
    }
}

#[test]
fn a_damaged_workbook_never_panics() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row(0, 0, ["size", "effort"]).unwrap().write_row(1, 0, [3, 4]).unwrap();
    let whole = book.save_to_buffer().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    for seed in seeds().step_by(5) {
        let (random, mut bytes) = (&mut Rng::with_seed(seed), whole.clone());
        bytes[random.usize(..whole.len())] = random.u8(..);
        std::fs::write(&path, &bytes).unwrap();
        if let Ok(projects) = super::read_projects(&path) {
            check(&projects, seed);
        }
    }
}

fn check(projects: &Projects, seed: u64) {
    let dataset = &projects.dataset;
    assert!(
        !dataset.rows.is_empty() && dataset.effort.iter().all(|effort| effort.is_finite() && *effort > 0.0),
        "seed {seed}"
    );
    assert!(dataset.rows.iter().all(|row| row.len() == dataset.features.len()), "seed {seed}");
    assert!(!dataset.rows.iter().flatten().any(|value| value.is_infinite()), "seed {seed}");
    assert_eq!(projects.labels.len(), dataset.len());
    assert!(projects.times().iter().flatten().all(|time| time.is_finite()), "seed {seed}");
}
