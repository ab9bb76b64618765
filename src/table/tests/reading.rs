//! Files as people save them give the same cells as a clean one, or a message that names the cause.

use crate::Result;
use crate::table::read::limits;
use crate::table::{Decimal, Overrides, Sheet};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use std::path::Path;

fn with_file<T>(content: impl AsRef<[u8]>, read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("past.csv");
    std::fs::write(&path, content).unwrap();
    read(&path)
}

fn read(content: impl AsRef<[u8]>) -> Result<Sheet> {
    with_file(content, |path| Sheet::read(path, &Overrides::default()))
}

fn hours(content: impl AsRef<[u8]>) -> Result<Vec<f64>> {
    let sheet = read(content)?;
    sheet.required_numbers(sheet.require(&["hours"])?)
}

fn list(content: &str) -> Result<Vec<String>> {
    let sheet = with_file(content, |path| Sheet::read_list(path, &["repo", "url"], &Overrides::default()))?;
    let column = sheet.require(&["repo", "url"])?;
    Ok(sheet.rows.iter().map(|row| row.raw(column).to_owned()).collect())
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains("past.csv") && message.contains(cause), "{message}");
}

#[test]
fn every_way_of_saving_gives_the_same_numbers() {
    for text in [
        "name,hours\na,1200.5\nb,80\n",
        "\u{feff}Name;HOURS \r\na;1.200,5\r\nb;80\r\n",
        "name\thours\ra\t1 200,5\rb\t80",
        "sep=|\nname|hours\na|1200.5\nb|80\n",
        "name, hours\n\"a, b\", \"1,200.50\"\nb, 80\n",
        "name  hours\na     1200.5\nb     80\n",
        "| name | hours |\n|---|---|\n| a | 1200.5 |\n| b | 80 |\n",
        "name,hours,\na,1200.5 h,\nb,80 hrs,\n",
        "name,hours\na,1200:30\nb,80:00\n",
        "name,hours\na,１２００．５\nb,80\n",
        "# one, two\nname,hours\na,1200.5\n# c,9\nb,80\n",
        "#,hours\n#1,1200.5\n#2,80\n",
        "Export,by Ann\n\nname,hours\na,1200.5\nb,80\n",
        ",,\n,name,hours\n,a,1200.5\n,,\n,b,80\n,Total,1280.5\n,Average,640.25\n",
        "name,hours\na,1200.5\nname,hours\nb,80\n\nSource: timesheets\n",
        "% note\n@RELATION r\n@attribute 'a name' string\n@attribute hours real % h\n@data\n'a,\\'',1200.5\nb,80 % x\n",
        "@relation r\n@attribute n numeric\n@attribute hours numeric\n@data\n{1 1200.5}\n{0 2, 1 80}\n",
    ] {
        assert_eq!(hours(text).map_err(|error| error.to_string()), Ok(vec![1200.5, 80.0]), "{text}");
    }
    let utf16: Vec<u8> = "\u{feff}name\thours\né\t7\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(hours(utf16).unwrap(), [7.0]);
}

#[test]
fn skipped_rows_are_reported_and_the_rest_keep_their_numbers() {
    let sheet = read("Past work\r\n\r\nname,hours\r\n\"a\r\nb\",1\r\n\r\nc,2\r\nTotal,3\r\n").unwrap();
    assert_eq!(sheet.rows.iter().map(|row| row.number).collect::<Vec<_>>(), [4, 7]);
    assert_eq!(
        sheet.notes,
        ["Skipped row 1: above the header.", "Skipped row 6: empty.", "Skipped row 8: totals."]
    );
}

#[test]
fn totals_are_told_from_projects() {
    assert_eq!(hours("name,hours\na,1\nb,2\nTotal Recall,9\n").unwrap(), [1.0, 2.0, 9.0]);
    assert_eq!(hours("risk,hours\nAverage,1\nHigh,2\nAverage,9\n").unwrap(), [1.0, 2.0, 9.0]);
    assert_eq!(hours("name,hours\na,1\nb,2\nWeb total,3\nc,5\n").unwrap(), [1.0, 2.0, 5.0]);
    assert_eq!(hours("name,hours\na,1\nb,2\nc,5\n,8\n").unwrap(), [1.0, 2.0, 5.0]);
}

#[test]
fn a_decimal_mark_needs_evidence() {
    refused(hours("name;hours\na;1.234\nb;5\n"), "row 2, column `hours`: `1.234` may be 1.234 or 1234");
    assert_eq!(hours("name,hours\na,\"1,234\"\n").unwrap_err().option(), Some("decimal"));
    assert_eq!(hours("size;hours\n0,5;1.234\n").unwrap(), [1234.0]);
    assert_eq!(hours("name;hours\na;1.234\nb;0.5\n").unwrap(), [1.234, 0.5]);
    assert_eq!(hours("name,hours\na,1.234\n").unwrap(), [1.234]);
    assert_eq!(hours("name,hours\na,\"1,200\"\nb,850\n").unwrap(), [1200.0, 850.0]);
    let comma = Overrides { decimal: Some(Decimal::Comma), ..Overrides::default() };
    let sheet = with_file("name;hours\na;1.234\n", |path| Sheet::read(path, &comma)).unwrap();
    assert_eq!(sheet.numbers(1).unwrap(), [Some(1234.0)]);
}

#[test]
fn faults_name_their_place() {
    for (text, cause) in [
        ("", "empty"),
        ("name,hours\n", "no rows"),
        ("name,hours\na,1\nb\nc,3\n", "row 3 is ragged"),
        ("name,hours\na,1\nb,2\nc\n", "row 4 is ragged"),
        ("name,hours,note\na,1,\nb,2,5,\nc,3,\n", "row 3 is ragged"),
        ("hours,name\n1,\"a\n2,b\n", "row 2 opens a quote"),
        ("name,hours\na,1\nb,12x\n", "row 3, column `hours`: `12x` is not a number"),
        ("name,hours\na,1 h\nb,2 days\n", "use one unit"),
        ("1,2,3\n4,5,6\n", "row 1 holds numbers"),
        ("name,days\na,1\n", "the columns are `name`, `days`"),
        ("@relation r\n@attribute hours real\n@data\n1,2\n", "row 4 is ragged"),
        ("PK\x03\x04 cut short", "cannot read the workbook"),
    ] {
        refused(hours(text), cause);
    }
}

#[test]
fn a_list_needs_no_header() {
    assert_eq!(
        list("# ours\n./repo\n\n../a, b # old\nlibs/c#\n.\n").unwrap(),
        ["./repo", "../a, b", "libs/c#", "."]
    );
    assert_eq!(list("my app\nyour app\n").unwrap(), ["my app", "your app"]);
    assert_eq!(list("URL\r\n\"a\"\r\ntotal\r\n").unwrap(), ["a", "total"]);
    assert_eq!(list("Team;Repo\nx;a\ny;b\n").unwrap(), ["a", "b"]);
    refused(list("team,place\nx,a\n"), "no column is named `repo` or `url`");
    refused(list("# nothing\n"), "the list is empty");
}

#[test]
fn a_workbook_is_read_past_its_cover() {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Cover").unwrap().write_column(0, 0, ["Notes", "Read me"]).unwrap();
    let page = book.add_worksheet().set_name("Data").unwrap();
    page.write(0, 1, "Past work").unwrap().write_row(2, 1, ["Start", "Size", "Hours"]).unwrap();
    let date = ExcelDateTime::from_ymd(2024, 2, 1).unwrap();
    page.write_with_format(3, 1, &date, &Format::new().set_num_format("dd/mm/yy")).unwrap();
    page.write(3, 2, 1.234)
        .unwrap()
        .write_with_format(3, 3, 1.5625, &Format::new().set_num_format("[h]:mm"))
        .unwrap();
    let bytes = book.save_to_buffer().unwrap();

    let sheet = read(&bytes).unwrap();
    assert_eq!((sheet.rows[0].number, sheet.rows[0].raw(0)), (4, "2024-02-01"));
    assert_eq!([1, 2].map(|column| sheet.required_numbers(column).unwrap()), [[1.234], [37.5]]);
    assert!(sheet.notes[0].contains("worksheet `Data`"));
    let other = Overrides { sheet: Some("Plan".into()), ..Overrides::default() };
    refused(with_file(&bytes, |path| Sheet::read(path, &other)), "the worksheets are `Cover`, `Data`");
}

#[test]
fn dates_sort_or_are_refused() {
    let times = |dates: &str| read(format!("id;when\na;{}\n", dates.replace('|', "\nb;")))?.times(1);
    for dates in [
        "2023-12-31|2024-01-02T10:00",
        "31.12.2023|2.1.2024",
        "12/31/23|1/2/24",
        "Dec 31, 2023|2 Jan 2024",
        "Q4 2023|2024-Q1",
        "2023|2024",
    ] {
        assert!(times(dates).unwrap().is_sorted_by(|a, b| a < b), "{dates}");
    }
    refused(times("01/02/2024|02/01/2024"), "may have the day or the month first");
    refused(times("2024-01-01|soon"), "row 3, column `when`: `soon` is not a date");
}

#[test]
fn each_limit_is_refused() {
    refused(read("a,b\n".to_owned() + &"1,2\n".repeat(limits::ROWS + 1)), "limit of 100000 rows");
    refused(list(&"a\n".repeat(limits::ROWS + 1)), "limit of 100000 rows");
    refused(read("a,".repeat(limits::COLUMNS) + "a\n"), "limit of 1000 columns");
    let sparse = "@attribute a real\n".repeat(1000) + "@data\n" + &"{}\n".repeat(limits::CELLS / 1000 + 1);
    refused(read(sparse), "limit of 2000000 cells");
    let oversized = with_file("", |path| {
        std::fs::File::create(path).unwrap().set_len(limits::BYTES as u64 + 1).unwrap();
        Sheet::read(path, &Overrides::default())
    });
    refused(oversized, "limit of 64 MiB");
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "a").unwrap().write(1_000_000, 16_000, "far").unwrap();
    refused(read(book.save_to_buffer().unwrap()), "limit of 1000 columns");
}
