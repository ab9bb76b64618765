//! Measures the correlation of errors on the bundled calibration, and how well portfolio totals hold.

use see_estimate::calibration::View;
use see_estimate::estimate::sum::{BUNDLED, Correlation};
use see_estimate::portfolio::study::Study;

const SETS: usize = 5_000;

fn main() {
    println!("In use: {BUNDLED:?}");
    for (name, view) in [("With history", View::FULL), ("Code alone", View::CODE_ALONE)] {
        let study = Study::of(view);
        let ((repositories, pairs), found) = (study.size(), study.correlation());
        println!("\n{name}: {repositories} repositories, and {pairs} pairs with one owner");
        println!("Correlation: {:.3} unrelated, {:.3} with one owner", found.unrelated, found.same_owner);
        println!("Deviation shared by projects with one kind of backing: {:.3}\n", found.common);
        println!(
            "| Sets | Coverage | If independent | If bounds were added | Total ÷ recorded | Sum of medians ÷ recorded |"
        );
        println!("|---|---:|---:|---:|---:|---:|");
        for size in [Some(10), Some(50), None] {
            let trial =
                |with| size.map_or_else(|| study.owners(with), |size| study.random_sets(size, SETS, with));
            let percent_at =
                |all| 100.0 * trial(Correlation { unrelated: all, same_owner: all, common: 0.0 }).coverage;
            let ours = trial(BUNDLED);
            let kind = size.map_or("one owner's".to_owned(), |size| format!("{size} at random"));
            println!(
                "| {} of {kind} | {:.0}% | {:.0}% | {:.0}% | {:.2} | {:.2} |",
                ours.sets,
                100.0 * ours.coverage,
                percent_at(0.0),
                percent_at(1.0),
                ours.bias,
                ours.bias_of_medians
            );
        }
    }
}
