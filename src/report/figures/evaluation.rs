//! The figures of a cross-validation.

use super::{Bar, Chart, Figures, Shape, Stat, Tone, agreement};
use crate::backtest::Backtest;
use crate::evaluate::Score;
use crate::model::Learner;
use crate::report::number::{percent, whole};

/// The recommended model's estimates, and every model's error.
pub fn of(report: &Backtest) -> Figures {
    let evaluation = &report.evaluation;
    let model = evaluation.recommended;
    let Some(score) = evaluation.models.get(&model) else { return Figures::default() };
    let tested = format!("of {} projects that it had not seen", whole(evaluation.tested as f64));
    let mut headline = vec![
        Stat::new("Recommended", model.name().into(), "", format!("of {} models", evaluation.models.len())),
        Stat::new(
            "Typical error",
            percent(score.measures.mdmre),
            "",
            "the median, as a share of recorded effort",
        ),
        Stat::new("Within a factor of 2", percent(score.measures.within_2x / 100.0), "", &tested),
    ];
    headline.extend(
        score.coverage.map(|inside| Stat::new("Inside the 80% range", percent(inside / 100.0), "", tested)),
    );

    let pairs = report.labels.iter().zip(report.efforts.iter().zip(&score.predicted));
    let projects = pairs.map(|(name, (&recorded, &estimated))| (name.clone(), recorded, estimated));
    let error = |(learner, score): (&Learner, &Score)| {
        Bar::new(
            learner.name(),
            score.measures.mdmre,
            percent,
            if *learner == model { Tone::Main } else { Tone::Muted },
        )
    };
    let mut errors: Vec<_> = evaluation.models.iter().map(error).collect();
    errors.sort_by(|a, b| a.value.total_cmp(&b.value));
    let charts = vec![
        Chart::new(
            "Estimated against recorded",
            format!("Each project, as the {model} model estimated it without having seen it."),
            agreement(report.unit.as_deref().unwrap_or("effort"), projects),
        ),
        Chart::new(
            "Each model's typical error",
            "The median error, as a share of recorded effort.",
            Shape::Bars(errors),
        ),
    ];
    Figures { headline, charts }
}
