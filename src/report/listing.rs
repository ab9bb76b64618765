//! Lists that stay short enough to read. The JSON has every item.

use super::number::whole;

/// The items of one kind that a sentence or the warnings name.
const SHOWN: usize = 10;

/// The first few of `names`, in a sentence.
pub fn some_of(names: &[String]) -> String {
    let shown = names[..names.len().min(SHOWN)].join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        left => format!("{shown} and {} more", whole(left as f64)),
    }
}

/// The first few of `lines`, and then a line such as `and 12 more {what}`.
pub fn first_few(lines: impl IntoIterator<Item = String>, what: &str) -> Vec<String> {
    let mut lines: Vec<_> = lines.into_iter().collect();
    // The last line may as well be the item that it would count.
    if lines.len() > SHOWN + 1 {
        let left = lines.drain(SHOWN..).count();
        lines.push(format!("and {} more {what}", whole(left as f64)));
    }
    lines
}

/// A warning for each of the first few files that could not be read.
pub fn uncounted(problems: &[crate::count::Problem]) -> Vec<String> {
    let lines = problems.iter().map(|problem| format!("{} was not counted: {}", problem.path, problem.cause));
    first_few(lines, "were not counted (--format json names them)")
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
