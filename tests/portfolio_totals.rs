//! Totals on the bundled calibration, for repositories that the model did not see.

use see_estimate::calibration::View;
use see_estimate::estimate::sum::BUNDLED;
use see_estimate::portfolio::study::Study;

#[test]
#[ignore = "trains the default model in every fold; .ci/checks/portfolio.sh runs it in a release build"]
fn the_correlations_in_use_are_the_measured_ones_and_totals_hold() {
    let study = Study::of(View::FULL);
    let found = study.correlation();
    assert!((found.unrelated - BUNDLED.unrelated).abs() < 0.02, "{found:?}");
    assert!((found.same_owner - BUNDLED.same_owner).abs() < 0.05, "{found:?}");
    assert!((0.5..1.5).contains(&(BUNDLED.common / found.common)), "{found:?}");
    for size in [10, 50] {
        let trial = study.random_sets(size, 5_000, BUNDLED);
        assert!((0.7..=0.9).contains(&trial.coverage) && (trial.bias - 1.0).abs() < 0.1, "{size}: {trial:?}");
    }
}
