//! Data flows one way: a top-level module uses only those above it in the table of `docs/architecture.md`.

use std::path::Path;

/// The modules in the first column of the table, from the top.
fn order(root: &Path) -> Vec<String> {
    let page = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows =
        page.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| !line.is_empty());
    let cells = rows.filter_map(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

#[test]
fn no_module_uses_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let order = order(root);
    let rank = |name: &str| order.iter().position(|module| module == name);
    let paths = regex::Regex::new(r"(?m)^[^/\n]*\bcrate::(\w+|\{[^}]*\})").unwrap();
    let mut faults = Vec::new();
    for file in walkdir::WalkDir::new(root.join("src")).into_iter().map(Result::unwrap) {
        let path = file.path().strip_prefix(root.join("src")).unwrap();
        let module = path.iter().next().and_then(|top| Path::new(top).file_stem()?.to_str());
        let is_rust = path.extension().is_some_and(|ending| ending == "rs");
        let Some(module) = module.filter(|name| is_rust && !["lib", "main", "tests"].contains(name)) else {
            continue;
        };
        let own = rank(module).unwrap_or_else(|| panic!("`{module}` is not in the table"));
        let text = std::fs::read_to_string(file.path()).unwrap();
        for used in paths.captures_iter(&text) {
            let later = used[1].split([' ', '\n', '{', '}', ',', ':']).filter(|name| rank(name) > Some(own));
            faults.extend(later.map(|name| format!("{} uses {name}", path.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
