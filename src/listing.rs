//! Counts and lists in messages and reports, kept short enough to read. The JSON has every item.

/// The items of one kind that a sentence or the warnings name.
const SHOWN: usize = 10;

/// A whole number with commas between its thousands.
pub fn whole(value: f64) -> String {
    let mut digits = format!("{:.0}", value.abs());
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    if value.round() < 0.0 { format!("-{digits}") } else { digits }
}

/// What stands for the items that are left out.
pub fn more(left: usize) -> String {
    format!("and {} more", whole(left as f64))
}

/// The first `most` items, and then how many are left.
pub fn first(items: impl IntoIterator<Item = String>, most: usize) -> Vec<String> {
    let mut items = items.into_iter().fuse();
    let mut shown: Vec<_> = items.by_ref().take(most).collect();
    shown.extend(Some(items.count()).filter(|&left| left > 0).map(more));
    shown
}

/// The first few of `names`, in a sentence.
pub fn some_of(names: &[impl ToString]) -> String {
    let listed = first(names.iter().map(ToString::to_string), SHOWN);
    let (named, rest) = listed.split_at(names.len().min(SHOWN));
    [&[named.join(", ")], rest].concat().join(" ")
}

/// The first few of `lines`, and then a line such as `and 12 more {what}`.
pub fn first_few(lines: impl IntoIterator<Item = String>, what: &str) -> Vec<String> {
    let mut lines: Vec<_> = lines.into_iter().collect();
    // The last line may as well be the item that it would count.
    if lines.len() > SHOWN + 1 {
        lines = first(lines, SHOWN);
        lines[SHOWN] += &format!(" {what}");
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_list_ends_with_a_count() {
        let few = |count: usize| super::first_few((1..=count).map(|n| n.to_string()), "failed");
        assert_eq!(few(11).last().unwrap(), "11");
        assert_eq!(few(2010)[9..], ["10", "and 2,000 more failed"]);
    }
}
