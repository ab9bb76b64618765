//! Sheets as managers keep them give the same result as clean ones, or a refusal. Every row here is made up.

use crate::common::Scratch;
use crate::portfolio_support::Projects;
use rust_xlsxwriter::{Format, Workbook};
use serde_json::Value;

fn column(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(key).unwrap().clone()).collect()
}

/// The projects that a calibration saves of `table`.
fn learned(table: impl AsRef<[u8]>, flags: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("t", table).run_line(&format!("calibrate effort t {flags}")).ok();
    serde_json::from_str::<Value>(&scratch.read("calibration.json")).unwrap()["projects"].take()
}

fn planned(table: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    Scratch::new().write("t", table).json(&[&["predict", "t"], flags].concat())
}

#[test]
fn subtotals_are_no_projects_wherever_they_stand() {
    for rows in [
        "One,A,30,260|One,B,10,80|One,Subtotal,40,340|Two,C,5,45|Two,Sub-total,5,45|,Grand total,45,385",
        "One,A,30,260|One,B,10,80|One Total,,40,340|Two,C,5,45|Two Total,,5,45",
        "2023,A,30,260|2023,B,10,80|2023,Zwischensumme,40,340|2023,Mittelwert,20,170|2024,C,5,45",
        "One,A,30,260|,B,10,80|One,Sous-total web,40,340|Two,C,5,45|Two,Sous-total app,5,45",
        "One,A,30,260|One,B,10,80|One,小計,,|Two,C,5,45|Two,Total,6,50",
        "One,A,30,260|One,B,10,80|,,40,340|Two,C,5,45",
        ",Phase 1,40,340|,A,30,260|,B,10,80|,C,5,45|,Subtotal of the rest,6,50",
        "One,A,30,260|One,B,10,80|Total,One,41,350|Two,C,5,45",
        "One,A,30,260|One,B,10,80|One,Combined,40,340|One,One average,20,170|Two,C,5,45",
        ",Overall,45,385|One,A,30,260|One,B,10,80|Two,C,5,45",
        "One,A,30,260|One,B,10,80|One,-,40,340|Two,C,5,45",
        "Total,,45,385|One,,40,340|One,A,30,260|One,B,10,80|Two,C,5,45",
    ] {
        let table = format!("Phase,Project,FP,Hours\n{}\n", rows.replace('|', "\n"));
        assert_eq!(column(&learned(&table, ""), "/effort"), [260.0, 80.0, 45.0], "{rows}");
    }
    let last = "Project,FP,Kind\nA,30,web\nB,10,web\nWeb,40,TOTAL\nC,5,app\n";
    assert_eq!(column(&planned(last, &[])["projects"], "/name"), ["A", "B", "C"]);
}

#[test]
fn a_project_or_client_may_be_called_total() {
    let table = "Client,Project,FP,Hours\nAcme,A,10,80\nAcme,B,20,150\nAcme,Total Recall,30,260\nTotal,Billing,7,60\n\
                 Acme,Fix subtotal rounding,7,50\nAcme,Sum of All Fears,9,70\n";
    assert_eq!(learned(table, "").as_array().unwrap().len(), 6);
    let names = "Project,FP\nA,30\nMax,20\nSubtotal calculator,7\nCount,9\nB,5\n";
    assert_eq!(column(&planned(names, &[])["projects"], "/name").len(), 5);
    let by_chance = planned("Project,FP\nA,100\nB,200\nTotal Recall,300\nC,40\n", &[]);
    assert_eq!(column(&by_chance["projects"], "/name"), ["A", "B", "Total Recall", "C"]);
}

#[test]
fn unfinished_projects_are_not_learned_from() {
    for (name, cells) in [
        ("Status", "closed|Delivered (was on hold)|In Progress|Closed - cancelled"),
        ("Project state", "Done|Live|not yet done|UAT"),
        ("Status", "Done (2 features dropped)|Shipped late|Ready for QA|Closed (won't fix)"),
        (
            "Status",
            "Done - 1 story dropped|No issues - delivered|To be completed|Closed - rejected by client",
        ),
        ("Status", "✅|100%|🚧|Completed (partially)"),
        ("Done?", "x|✓||"),
        ("Flag", "||in progress|cancelled"),
        ("% done", "100|100|35|cancelled"),
        ("Comment", "Blocked for 2 weeks||still in progress|Stopped after phase 1"),
        ("Title", "Login: failed|Cancelled orders|Portal - cancelled|[WIP] App"),
        ("State", "Green|Amber|active|cancelled"),
        ("Resolution", "Fixed|Done|Won't Do|Unresolved"),
        ("Projektstatus", "abgeschlossen|Grün|läuft|abgebrochen"),
        ("Situation", "terminé|livré|en cours|annulé"),
        ("% complete", "100%|100%|40%|5%"),
        ("Progress (%)", "100|100|40|0"),
        ("Finished?", "yes|Y|no|No"),
        ("Cancelled", "|no|yes|TRUE"),
        ("End", "2023-01-31|2024-05-31|present|cancelled"),
        ("Notes", "Replaced the cancelled portal||on hold|Cancelled in May"),
        ("Title", "Cancelled orders|Open banking|Portal (WIP)|App [abandoned]"),
    ] {
        let rows = ["100,800", "200,1500", "1500,100", "900,0"].iter().zip(cells.split('|'));
        let rows: String = rows.map(|(numbers, cell)| format!("{numbers},{cell}\n")).collect();
        assert_eq!(
            column(&learned(format!("FP,Hours,{name}\n{rows}"), ""), "/effort"),
            [800.0, 1500.0],
            "{name}"
        );
    }
    let other =
        "FP,Hours,Source,State,Invoice status\n10,80,open,New York,pending\n20,150,closed,Ohio,paid\n";
    assert_eq!(column(&learned(other, ""), "/effort"), [80.0, 150.0]);
    let running = "FP,Hours,Status\n10,80,active\n";
    assert_eq!(column(&learned(running, "--ignore Status"), "/effort"), [80.0]);
    Scratch::new().write("t", running).run_line("evaluate t").refused(&["not finished", "`Status`"]);
}

#[test]
fn a_cancelled_plan_is_not_in_the_total() {
    for table in
        ["Status\nA,30,planned\nB,TBD,Won't do\nC,9,in progress", "Cancelled\nA,30,no\nB,20,yes\nC,9,"]
    {
        assert_eq!(column(&planned(format!("Project,FP,{table}\n"), &[])["projects"], "/name"), ["A", "C"]);
    }
}

#[test]
fn a_trackers_times_are_hours() {
    let table = "FP,Time Spent\n1,1d 4h\n2,30m\n3,1w\n4,\"2 days, 1 hour\"\n";
    assert_eq!(column(&learned(table, ""), "/effort"), [12.0, 0.5, 40.0, 17.0]);
}

#[test]
fn a_remark_on_a_size_is_applied_or_refused_if_it_is_a_unit() {
    let hours = |table: &str| planned(table, &[])["total"].take();
    for table in
        ["FP (x10)\n30", "FP (dozens)\n25", "Size (kFP)\n0.3", "FP (1e3)\n0.3", "FP (IFPUG 4.3)\n300"]
    {
        assert_eq!(hours(table), hours("FP\n300"), "{table}");
    }
    assert_eq!(hours(",Size (hundreds),Staff\nProject,FP,Contributors\nA,3,\n"), hours("FP\n300"));
    let scratch = Scratch::new();
    scratch.write("t", "Language,LOC (KB)\nC,10\n").run_line("predict t").refused(&["`LOC (KB)`"]);
    scratch
        .write("t", "FP,Effort (half days)\n10,80\n")
        .run_line("calibrate effort t")
        .refused(&["half days"]);
}

#[test]
fn effort_is_read_in_the_unit_of_its_header() {
    for (name, value) in [
        ("Time Spent (s)", "7200000"),
        ("timeSpentSeconds", "7200000"),
        ("Time (min)", "120000"),
        ("Aufwand [Minuten]", "120000"),
        ("Effort", "120000 mins"),
        ("Hour(s)", "2000"),
        ("Effort (hh:mm)", "2000:00"),
        ("Hours (x10)", "200"),
        ("Hours ('000s)", "2"),
        ("Effort (k hours)", "2"),
    ] {
        let hours = learned(format!("FP,{name}\n200,{value}\n"), "")[0]["effort"].as_f64().unwrap();
        assert!((hours - 2000.0).abs() < 1e-6, "{name}: {hours}");
    }
    assert_eq!(learned("FP,Time Spent\n1,7200\n", "--effort-unit seconds")[0]["effort"], 2.0);
    assert_eq!(learned("FP,Effort (M)\n1,2\n", "--effort-unit months")[0]["effort"], 304.0);
}

#[test]
fn a_budget_is_read_in_its_unit_or_refused() {
    let flags = ["--rate", "100", "--currency", "EUR"];
    for (name, value) in [
        ("Budget (days)", "200"),
        ("Budget", "200 days"),
        ("budget_weeks", "40"),
        ("Budget hours", "1600"),
        ("Budget (k€)", "160"),
        ("Budget [TEUR]", "160"),
        ("Budget (EUR '000)", "160"),
        ("Budget (M€)", "0.16"),
        ("Budget (net)", "160000"),
    ] {
        let plans = planned(format!("Project,FP,{name}\nA,300,{value}\n"), &flags);
        assert_eq!(plans["projects"][0]["budget"]["hours"], 1600.0, "{name}");
    }
    for name in
        ["Budget (sprints)", "Budget (€/month)", "Budget (USD)", "Availability (days/week)", "Team size (h)"]
    {
        let scratch = Scratch::new();
        scratch.write("t", format!("Project,FP,{name}\nA,300,1\n"));
        scratch.run(&[&["predict", "t"], &flags[..]].concat()).refused(&[name, "convert it"]);
    }
}

#[test]
fn lines_are_read_in_the_scale_of_their_header() {
    let scratch = Scratch::new();
    let ratios = |name: &str, lines: [&str; 2], more: &str| {
        let rows = format!("a,Java,{},520,done\nb,Java,{},300,done\n{more}", lines[0], lines[1]);
        scratch.write("t", format!("project,language,{name},FP,status\n{rows}"));
        scratch.json(&["calibrate", "ratios", "t"])["languages"].take()
    };
    let plain = ratios("LOC", ["21000", "12000"], "");
    assert!(plain.is_array());
    for name in ["LOC (thousands)", "Lines (x1000)", "SLOC [Tsd.]", "Size (KLOC)"] {
        assert_eq!(ratios(name, ["21", "12"], "c,Java,1,900,cancelled\n"), plain, "{name}");
        let plans = planned(format!("Language,{name}\nJava,21\n"), &[]);
        assert_eq!(plans["projects"][0]["size"]["logical"], 21_000, "{name}");
    }
    scratch.write("past", "LOC (thousands),Wait (days),Screens,Hours\n10,1,9,800\n20,3,12,1500\n");
    scratch.run_line("calibrate effort past").ok();
    let predict = ["predict", "t", "--calibration", "calibration.json"];
    let hours = |table: &str| scratch.write("t", table).json(&predict)["total"].take();
    assert_eq!(hours("Name,LOC\nA,15000\n"), hours("Name,LOC (thousands)\nA,15\n"));
    scratch.write("t", "Name,LOC,Screens (hundreds)\nA,15000,2\n").run(&predict).refused(&["`Screens`"]);
}

#[test]
fn a_rate_is_for_an_hour() {
    let scratch = Scratch::new();
    scratch.repo("app", 5);
    let list = |name: &str| scratch.write("l.csv", format!("repository,{name}\n./app,80\n"));
    for name in [
        "Rate (EUR/d)",
        "Rate (per day)",
        "Rate (€/Tag)",
        "Rate (daily)",
        "Rate [$/mo]",
        "Rate (PT)",
        "Rate per day",
    ] {
        list(name).run_line("portfolio --list l.csv").refused(&[name]);
    }
    let cost = &list("Rate (€/h)").scan(&["--list", "l.csv"], 0)["repositories"][0]["cost"];
    assert_eq!((&cost["rate"], &cost["currency"]), (&80.0.into(), &"EUR".into()));
}

#[test]
fn a_planned_project_with_no_size_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch
        .write("past", "Story points,Team size,Hours\n85,2,610\n420,5,4350\n")
        .run_line("calibrate effort past")
        .ok();
    for size in ["TBD", "", "?"] {
        scratch.write("t", format!("Project,FP,Contributors\nPortal,{size},4\nApp,220,3\n"));
        scratch.run_line("predict t").refused(&["row 2 (`Portal`)", "size"]);
        scratch.write("t", format!("Project,Story points,Team size\nApp,220,3\nPortal,{size},4\n"));
        scratch.run_line("predict t --calibration calibration.json").refused(&["row 3 (`Portal`)", "size"]);
    }
    scratch
        .run(&["predict", "t", "--calibration", "calibration.json", "--attribute", "story points=90"])
        .ok();
}

#[test]
fn merged_cells_hold_for_their_rows_and_hidden_rows_are_named() {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Cover").unwrap().write(0, 0, "Plan").unwrap().set_row_hidden(1).unwrap();
    let (page, plain) = (book.add_worksheet(), Format::new());
    page.write_row(0, 0, ["Project", "FP", "Team size", "Hours", "Notes"]).unwrap();
    page.write_column(1, 0, ["A", "B"]).unwrap().write_column(1, 1, [300, 300]).unwrap();
    page.write_column(1, 3, [900, 800]).unwrap().write_column(3, 4, ["one", "two"]).unwrap();
    page.merge_range(1, 2, 2, 2, "4", &plain).unwrap().set_row_hidden(2).unwrap();
    // One project, two rows high.
    for (column, text) in (0..).zip(["C", "70", "2", "500"]) {
        page.merge_range(3, column, 4, column, text, &plain).unwrap();
    }
    let bytes = book.save_to_buffer().unwrap();
    let plans = planned(&bytes, &[]);
    let clean = planned("Project,FP,Team size\nA,300,4\nB,300,4\nC,70,2\n", &[]);
    assert_eq!(column(&plans["projects"], "/effort"), column(&clean["projects"], "/effort"));
    assert!(plans.to_string().contains("hidden row 3 (`B`)"), "{}", plans["notes"]);
    assert_eq!(column(&learned(&bytes, ""), "/effort"), [900.0, 800.0, 500.0]);
}
