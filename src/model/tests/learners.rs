//! The learners, on examples worked by hand and on seeded synthetic projects.

use crate::model::cart::Rule;
use crate::model::folds::Split;
use crate::model::*;

const NAN: f64 = f64::NAN;

fn table(features: &[Feature], rows: &[(&[f64], f64)]) -> Dataset {
    let (rows, effort) = rows.iter().map(|(row, effort)| (row.to_vec(), *effort)).unzip();
    Dataset::new(features.to_vec(), rows, effort)
}

fn noise(random: &mut fastrand::Rng) -> f64 {
    (0..12).map(|_| random.f64()).sum::<f64>() - 6.0
}

/// Size, a skill from −1 to 1, and a stack; effort is `law` of them, give or take 10%.
fn synthetic(count: usize, law: fn(&[f64]) -> f64) -> Dataset {
    let mut random = fastrand::Rng::with_seed(7);
    let features =
        vec![Feature::size("size"), Feature::number("skill"), Feature::category("stack", ["a", "b", "c"])];
    let mut row =
        |_| vec![10.0 * 100f64.powf(random.f64()), 2.0 * random.f64() - 1.0, random.u8(0..3).into()];
    let rows: Vec<_> = (0..count).map(&mut row).collect();
    let effort = rows.iter().map(|row| law(row) * (0.1 * noise(&mut random)).exp()).collect();
    Dataset::new(features, rows, effort)
}

fn log_linear(row: &[f64]) -> f64 {
    5.0 * row[0].powf(0.8) * (-0.5 * row[1]).exp() * if row[2] == 1.0 { 2.0 } else { 1.0 }
}

/// Middling skill takes three times as long, which no line can follow.
fn humped(row: &[f64]) -> f64 {
    row[0] * if row[1].abs() < 0.4 { 3.0 } else { 1.0 }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() <= share, "{found} is not within {share} of {expected}");
}

#[test]
fn pop1_keeps_the_popular_projects() {
    // Closest neighbours: 0 → 1, 1 → 0, 3 → 1, 7 → 3, 12 → 13, 13 → 12, 15 → 13. So 1 and 13 have two votes,
    // 0, 3 and 12 have one, and 7 and 15 none. Every error is under 0.1, so no addition gains Δ, and each
    // fold stops at 1 + n = 4 projects: those at 1, 13, 0 and 3.
    let places = [0.0, 1.0, 3.0, 7.0, 12.0, 13.0, 15.0];
    let data = Dataset::new(
        vec![Feature::number("x")],
        places.map(|x| vec![x]).into(),
        (100..107).map(f64::from).collect(),
    );
    let model = pop1::fit(&data);
    assert_eq!(model.effort, [101.0, 105.0, 100.0, 102.0]);
    assert_eq!([7.0, 12.0].map(|x| model.predict(&[x])), [102.0, 105.0]);
}

#[test]
fn cart_splits_where_the_error_falls_most() {
    // Of the root's error of 1,227, x ≤ 4.5 removes 1,121, the next best cut (3.5) 817, and the stack 81.
    // Under it, the stack parts 1, 3 from 11, 13, and removes 100.
    let features = [Feature::number("x"), Feature::category("stack", ["old", "new"])];
    let data = table(
        &features,
        &[
            (&[1.0, 0.0], 1.0),
            (&[2.0, 1.0], 11.0),
            (&[3.0, 0.0], 3.0),
            (&[4.0, 1.0], 13.0),
            (&[5.0, 0.0], 35.0),
            (&[6.0, 1.0], 37.0),
        ],
    );
    let tree = |penalty| Tree::grown(&data, &data.effort, Limits { split: 2, leaf: 2 }, Some(penalty));
    assert_eq!([[0.0, 0.0], [4.5, 1.0], [4.6, 0.0]].map(|row| tree(0.0).predict(&row)), [2.0, 12.0, 36.0]);
    let conditions = vec![
        Condition { feature: 0, side: Side::AtMost, threshold: 4.5 },
        Condition { feature: 1, side: Side::IsNot, threshold: 0.0 },
    ];
    assert_eq!(tree(0.0).rule(&[2.0, 1.0]), Rule { conditions, projects: 2 });
    // The second fork is worth 8.1% of the root's error.
    assert_eq!([0.08, 0.09].map(|penalty| tree(penalty).predict(&[0.0, 0.0])), [2.0, 7.0]);
}

#[test]
fn pruning_keeps_a_real_step_and_no_noise() {
    let model = Learner::Cart.fit(&synthetic(150, |row| if row[1] > 0.0 { 30.0 } else { 10.0 }));
    let conditions = model.rule(&[100.0, 0.5, 0.0]).unwrap().conditions;
    assert!(
        matches!(conditions[..], [Condition { feature: 1, side: Side::Above, threshold }] if threshold.abs() < 0.05)
    );
}

#[test]
fn analogies_average_the_nearest_and_can_ignore_an_unrelated_feature() {
    let features = [Feature::size("size"), Feature::number("noise")];
    let data = table(
        &features,
        &[
            (&[1.0, 1.0], 10.0),
            (&[2.0, 0.0], 20.0),
            (&[3.0, 1.0], 30.0),
            (&[4.0, 0.0], 40.0),
            (&[5.0, 1.0], 50.0),
        ],
    );
    let found: Vec<_> = analogy::Design::all().map(|design| design.fit(&data).predict(&[2.2, 1.0])).collect();
    assert_eq!(found, [30.0, 20.0, 30.0, 20.0, 25.0, 20.0]);
}

#[test]
fn similar_projects_are_compared_by_ratio_and_come_from_different_groups() {
    let features = [Feature::size("size"), Feature::number("skill")];
    let mut data = table(
        &features,
        &[(&[10.0, 0.0], 1.0), (&[200.0, 9.0], 1.0), (&[300.0, 0.0], 1.0), (&[5000.0, 0.0], 1.0)],
    );
    data.groups = vec![0, 1, 1, 2];
    let rows: Vec<_> = most_similar(&data, &[100.0, NAN], 2).iter().map(|found| found.row).collect();
    assert_eq!(rows, [1, 0]);
}

#[test]
fn stepwise_drops_an_influential_project() {
    let mut rows: Vec<_> = (1..=20).map(|x| (vec![f64::from(x)], 100.0 + 10.0 * f64::from(x))).collect();
    rows[19].1 = 100.0;
    let (rows, effort) = rows.into_iter().unzip();
    let model = Learner::Stepwise.fit(&Dataset::new(vec![Feature::number("x")], rows, effort));
    assert_near(model.predict(&[30.0]), 400.0, 1e-6);
}

#[test]
fn every_learner_with_a_use_for_features_beats_the_median() {
    let data = synthetic(45, log_linear);
    let error = |learner: Learner| -> f64 {
        let of_split = |split: &Split| {
            let model = learner.fit(&data.select(&split.train));
            split
                .test
                .iter()
                .map(|&row| (model.predict(&data.rows[row]) - data.effort[row]).abs())
                .sum::<f64>()
        };
        Folds::interleaved(&data.groups, 3).splits.iter().map(of_split).sum()
    };
    for learner in
        Learner::ALL.into_iter().filter(|learner| ![Learner::Median, Learner::Pop1].contains(learner))
    {
        assert!(error(learner) < 0.8 * error(Learner::Median), "{learner}");
    }
}

#[test]
fn the_ensemble_recovers_a_law_despite_a_slip_of_the_unit() {
    let mut data = synthetic(120, log_linear);
    data.effort[3] *= 152.0;
    let model = Learner::Ensemble.fit(&data);
    for row in [[100.0, 0.5, 1.0], [20.0, -0.8, 0.0], [900.0, 0.0, 2.0]] {
        assert_near(model.predict(&row), log_linear(&row), 0.08);
    }
}

#[test]
fn the_correctors_find_what_the_line_misses() {
    let model = Learner::Ensemble.fit(&synthetic(200, humped));
    for row in [[100.0, 0.0, 1.0], [100.0, 0.8, 0.0]] {
        assert_near(model.predict(&row), humped(&row), 0.12);
    }
}

#[test]
fn the_ensemble_rises_smoothly_with_size_even_if_the_data_falls() {
    for law in [log_linear, humped, |row: &[f64]| 1e4 / row[0]] {
        let model = Learner::Ensemble.fit(&synthetic(60, law));
        let logs: Vec<_> =
            (-50..200).map(|step| model.predict(&[(f64::from(step) / 10.0).exp(), 0.3, 1.0]).ln()).collect();
        let exponents: Vec<_> = logs.windows(2).map(|pair| (pair[1] - pair[0]) * 10.0).collect();
        assert!(exponents.iter().all(|exponent| (0.01..1.3).contains(exponent)));
        assert!(exponents.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.05));
        assert_near(exponents[248], exponents[200], 0.01);
    }
}

#[test]
fn a_count_far_past_the_training_range_does_not_explode() {
    for largest in [8.0, 25.0] {
        let mut data = synthetic(80, |row| row[0]);
        for (row, effort) in data.rows.iter_mut().zip(&mut data.effort) {
            row[1] = f64::powf(largest, (row[1] + 1.0) / 2.0).round();
            *effort *= row[1];
        }
        let team = 5.0 * largest;
        let ratio = Learner::Ensemble.fit(&data).predict(&[100.0, team, 0.0]) / (100.0 * team);
        assert!((0.33..3.0).contains(&ratio), "{ratio} with teams of up to {largest}");
    }
}

#[test]
fn with_one_project_effort_is_proportional_to_size() {
    for learner in [Learner::Ensemble, Learner::PowerLaw] {
        assert_near(
            learner.fit(&table(&[Feature::size("size")], &[(&[100.0], 50.0)])).predict(&[300.0]),
            150.0,
            1e-6,
        );
    }
}

#[test]
fn an_unknown_second_size_follows_the_main_one() {
    let mut data = synthetic(60, |row| row[0]);
    data.features.push(Feature::size("twice"));
    data.rows.iter_mut().for_each(|row| row.push(2.0 * row[0] * (1.0 + row[1] / 10.0)));
    assert_near(Learner::Ensemble.fit(&data).predict(&[800.0, NAN, NAN, NAN]), 800.0, 0.08);
}

#[test]
fn an_explanation_multiplies_out_to_the_prediction() {
    let model = Learner::Ensemble.fit(&synthetic(100, |row| humped(row) * log_linear(row)));
    let row = [300.0, NAN, 1.0];
    let parts = model.explain(&row).unwrap();
    let corrections: f64 = parts.corrections.iter().map(|(_, factor)| factor).product();
    assert_near(
        parts.baseline * parts.features.iter().product::<f64>() * corrections,
        model.predict(&row),
        1e-12,
    );
    assert!(parts.features[..2] == [1.0, 1.0] && parts.features[2] > 1.2 && !parts.corrections.is_empty());
}

#[test]
fn a_stored_model_equals_a_fresh_one() {
    let data = synthetic(40, humped);
    for learner in Learner::ALL {
        let stored: Model =
            serde_json::from_str(&serde_json::to_string(&learner.fit(&data)).unwrap()).unwrap();
        assert_eq!(stored, learner.fit(&data));
        assert_eq!(serde_json::to_value(learner).unwrap(), learner.name());
    }
}

#[test]
fn awkward_tables_give_finite_positive_estimates_and_storable_models() {
    let mut random = fastrand::Rng::with_seed(11);
    let pools: [&[f64]; 6] =
        [&[0.1], &[NAN], &[0.0, 1.0], &[0.0, 0.0, 3.0, NAN], &[1e-9, 1.0, 1e15], &[-5.0, 2.0, 2.0, 1e300]];
    for case in 0..150 {
        let kinds = [Feature::size("size"), Feature::number("number"), Feature::category("kind", ["a", "b"])];
        let mut columns: Vec<_> = (0..random.usize(0..4))
            .map(|_| (random.choice(&kinds).unwrap().clone(), random.choice(pools).unwrap()))
            .collect();
        let efforts = random.choice([&[8.0][..], &[1.0, 2.0, 900.0], &[1e-3, 1e12]]).unwrap();
        let count = random.usize(1..9);
        let mut rows: Vec<Vec<_>> = (0..count)
            .map(|_| columns.iter().map(|column| *random.choice(column.1).unwrap()).collect())
            .collect();
        if let Some(first) = columns.first().cloned() {
            columns.push(first);
            rows.iter_mut().for_each(|row| row.push(row[0]));
        }
        let effort = (0..count).map(|_| *random.choice(efforts).unwrap()).collect();
        let mut data = Dataset::new(columns.into_iter().map(|column| column.0).collect(), rows, effort);
        data.groups.iter_mut().for_each(|group| *group /= 1 + case % 4);
        for learner in Learner::ALL {
            let model = learner.fit(&data);
            assert!(
                serde_json::from_str::<Model>(&serde_json::to_string(&model).unwrap()).is_ok(),
                "{model:?}"
            );
            for value in [NAN, 0.0, 1.0, -7.0, 1e300] {
                let effort = model.predict(&vec![value; data.features.len()]);
                assert!(effort.is_finite() && effort > 0.0, "{learner} gave {effort} at {value} on {data:?}");
            }
        }
    }
}
