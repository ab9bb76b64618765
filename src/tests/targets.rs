//! What must hold of each parser on any bytes. The seeded tests beside this file and the fuzzer both check it.

use crate::count::{Language, scan};
use crate::portfolio::Inventory;
use crate::syntax::Code;
use crate::table::{Overrides, Projects, Sheet};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use tempfile::NamedTempFile;

/// A parser.
pub struct Target {
    /// What `fuzz/run.sh` calls it.
    pub name: &'static str,
    /// Sound inputs, to be damaged.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Panics if an input breaks a promise.
    pub check: fn(&[u8]),
}

/// Every parser.
pub static ALL: [Target; 4] = [
    Target { name: "scanner", seeds: source_files, check: check_scanner },
    Target { name: "arff", seeds: || owned(ARFF), check: check_arff },
    Target { name: "table", seeds: tables, check: check_table },
    Target { name: "list", seeds: || owned(LISTS), check: check_list },
];

const ARFF: &[&str] = &[
    "@attribute 'a b' {x,y}\n@attribute loc real\n@attribute effort real\n@data\nx,1,2\n{1 3,2 4}\n'y',?,5\n",
    "% notes\n@ATTRIBUTE id string\n@attribute start date \"yyyy-MM-dd\"\n@attribute rely {l,n,h}\n\
     @attribute kloc numeric\n@attribute months numeric\n@DATA\n\"a\\\"b\" 2020-01-02 l 1.5 2e1 % c\nd 2021-03-04 h 7 9\n",
];

const TABLES: &[&str] = &[
    "Title\nid,start,FP,risk,repo,x,effort\n1,2020-01-02,10,low,a,1,5\n2,3/4/21,20,high,b,2,9.5\n3,Q1 2022,?,n,c,4,7\n\
     4,May 2020,8,vh,d,8,3\n5,2019-01,9,l,e,9,4\n6,2018-02,30,h,f,3,20\nTotal,,77,,,,48.5\n",
    "sep=;\nname;size;effort\n;KLOC;hours\n\"a;b\";1,5;1.200,5\nc;2;37:30\n",
    "name\tLOC\tcost\treuse\tEffort (days)\na\t1 200\t$1,000\t5%\t3 days\nb\t2k\t(20)\t10%\t2 weeks\n",
];

/// A line of a list whose password must never be shown.
const SECRET_LINE: &str = "\nhttps://me:hunter2@example.com/";

const LISTS: &[&str] = &[
    "# list\n./a\nhttps://me:hunter2@example.com/b.git # old\ngit@example.com:c/d.git\nacme/app\n",
    "repository,name,subfolder,revision,group,team_size,rate,currency,exclude,ratings.rely,attributes.a\n\
     ./a,'=A,src/,v1,g,3,\"1,200.5\",EUR,x/**; y,High,1\nhttps://me:hunter2@example.com/b,,,,,,,,,,\n",
    "Our code\nurl;organisation;age_years;availability;notes\n./a;x;1,5;80%;n\n./a;y;;;\n",
];

fn owned(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}

/// The files of a folder of this repository, in order.
fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths: BTreeSet<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let read =
        |path: &PathBuf| (path.file_name().unwrap().display().to_string(), std::fs::read(path).unwrap());
    paths.iter().map(read).collect()
}

fn tables() -> Vec<Vec<u8>> {
    let examples = files("examples/spreadsheet").into_iter().filter(|(name, _)| name.ends_with(".csv"));
    examples.map(|(_, bytes)| bytes).chain(owned(TABLES)).collect()
}

/// Each case in its own language, and one of them in each language.
fn source_files() -> Vec<Vec<u8>> {
    let cases = files("tests/cases");
    let own =
        cases.iter().filter_map(|(name, bytes)| Some((Language::detect(name, &scan::text(bytes)?)?, bytes)));
    let any = Language::all().zip(cases.iter().cycle().map(|(_, bytes)| bytes));
    own.chain(any).map(|(language, bytes)| source_input(language, bytes)).collect()
}

/// An input of the scanner's target: two bytes that choose the language, and then the file.
fn source_input(language: Language, bytes: &[u8]) -> Vec<u8> {
    let number = Language::all().position(|other| other == language).unwrap() as u16;
    [&number.to_le_bytes(), bytes].concat()
}

/// The language and text in such an input, unless it is binary.
fn source_file(input: &[u8]) -> Option<(Language, Vec<u8>)> {
    let (&number, bytes) = input.split_first_chunk()?;
    let language = Language::all().nth(usize::from(u16::from_le_bytes(number)) % Language::all().len())?;
    Some((language, scan::text(bytes)?.into_owned()))
}

fn check_scanner(input: &[u8]) {
    let Some((language, text)) = source_file(input) else { return };
    scan::tests::check(language, &text);
    let outline = scan::outline(language, &text);
    let mut spans = outline.comments.iter().chain(&outline.strings);
    assert!(spans.all(|span| span.end <= text.len()), "every position is in the file");
    let code = Code::read(language, text);
    for (index, unit) in code.units.iter().enumerate() {
        assert!(unit.parent.is_none_or(|parent| parent < index), "a block opens before what it holds");
        assert!(index + unit.span <= code.units.len(), "a block ends inside the file");
    }
}

fn saved(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

fn most_lines(bytes: &[u8]) -> usize {
    1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count()
}

fn check_arff(input: &[u8]) {
    check_table(&[b"@relation r\n", input].concat());
}

fn check_table(input: &[u8]) {
    let Ok(sheet) = Sheet::read(saved(input).path(), &Overrides::default()) else { return };
    assert_eq!(BTreeSet::from_iter(&sheet.header).len(), sheet.header.len(), "columns have distinct names");
    assert!(sheet.rows.is_sorted_by(|a, b| a.number < b.number), "rows keep their order");
    assert!(sheet.rows.last().is_some_and(|row| row.number <= most_lines(input)), "rows have real numbers");

    let Ok(projects) = Projects::new(sheet, &Overrides::default()) else { return };
    let dataset = projects.dataset.clone();
    assert!(
        !dataset.rows.is_empty() && dataset.effort.iter().all(|effort| effort.is_finite() && *effort > 0.0)
    );
    assert!(dataset.rows.iter().all(|row| row.len() == dataset.features.len()));
    assert!(!dataset.rows.iter().flatten().any(|value| value.is_infinite()));
    assert_eq!([projects.labels.clone().len(), projects.summary.clone().rows], [dataset.len(); 2]);
    assert!(projects.times().iter().flatten().all(|time| time.is_finite()));
}

fn check_list(input: &[u8]) {
    let (file, mut inventory) = (saved(input), Inventory::default());
    let shown = match inventory.read_list(file.path(), &Overrides::default()) {
        Err(fault) => fault.to_string(),
        Ok(()) => {
            let (entries, notes) = (inventory.projects.len(), inventory.notes.join("\n"));
            assert!(entries <= most_lines(input), "a line names one project at most");
            let Ok((header, rows)) = inventory.into_list(file.path()) else { return assert_eq!(entries, 0) };
            assert!(rows.iter().all(|row| row.len() == header.len()));
            let names: BTreeSet<_> = rows.iter().map(|row| &row[1]).collect();
            assert_eq!(names.len(), entries, "each project is written, under a name of its own");
            notes + &rows.concat().join("\n")
        }
    };
    // `sep=` could cut the address in two.
    let text = crate::files::decode(input).to_lowercase();
    if !text.replace(SECRET_LINE, "\0").contains("hunter2") && !text.contains("sep=") && !text.contains('\\')
    {
        assert!(!shown.contains("me:hunter2"), "a password is never shown: {shown}");
    }
}
