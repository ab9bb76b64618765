//! Pages and badges, through the binary. `.ci/checks/pages.sh` loads them in a browser.

use crate::common::{Run, Scratch};

fn project() -> Scratch {
    let project = Scratch::repository();
    for (folder, lines) in [("a&b", 300), ("c", 100)] {
        let code: String = (0..lines).map(|n| format!("print({n})\n")).collect();
        project.write(&format!("{folder}/main.py"), code);
    }
    project.commit();
    project
}

#[test]
fn the_extension_chooses_a_page_that_needs_no_other_file() {
    let project = project();
    project.run(&["-o", "../page.html"]).ok();
    let page = std::fs::read_to_string(project.home().join("page.html")).unwrap();
    assert!(page.starts_with("<!DOCTYPE html>"));
    for title in
        ["The range", "Estimated against recorded", "Where the code is", "Languages", "Roles", "Among past"]
    {
        assert!(page.contains(&format!("<h2>{title}")), "{title}");
    }
    assert!(page.contains("width:75.00%;height:100.00%\" title=\"a&#38;b 300 lines\""));
    assert!(["://", "src=", "url(", "@import", "NaN"].iter().all(|outside| !page.contains(outside)));
    let one_thread = Run::of(project.binary().args(["--format", "html"]).env("RAYON_NUM_THREADS", "1"));
    assert_eq!(one_thread.ok(), page[..page.rfind("\n<!-- Written by").unwrap()]);
}

#[test]
fn names_stay_text() {
    let page = project()
        .run(&["--format", "html", "--rate", "1", "--currency", "</dd><marquee \"\u{1b}\n::error::"])
        .ok();
    assert!(page.contains("&#60;/dd&#62;&#60;marquee &#34;"));
    assert!(["<marquee", "\u{1b}", "\n::"].iter().all(|live| !page.contains(live)));
}

#[test]
fn every_report_has_a_page_however_little_it_holds() {
    let empty = Scratch::new();
    assert!(empty.run(&["--format", "html"]).ok().contains("no production code"));
    let project = project();
    for command in
        [&["count", "--by-file"][..], &["trend"], &["portfolio", "."], &["predict", "--function-points", "9"]]
    {
        let page = project.run(&[command, &["--format", "html"]].concat()).ok();
        assert!(
            page.ends_with("</html>\n") && !page.contains("NaN") && !page.contains("inf%"),
            "{command:?}"
        );
    }
}

#[test]
fn a_badge_shows_effort_or_size() {
    let project = project();
    assert!(project.run(&["--badge", "lines"]).ok().contains(">400 lines</text>"));
    assert!(project.run(&["--badge", "size"]).ok().contains(" function points</text>"));
    let effort = project.run(&["a&b", "--format", "svg"]).ok();
    assert!(effort.starts_with("<svg ") && effort.contains("<title>a&#38;b, effort: about "), "{effort}");
    project.run(&["count", "--format", "svg"]).refused(&["only an estimate or a portfolio has a badge"]);
    project.run(&["--badge", "size", "--format", "json"]).refused(&["--badge writes SVG"]);
}
