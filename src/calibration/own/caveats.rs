//! What weakens an answer from the user's projects, and how much wider each makes the range.

use super::Own;
use super::frame::Frame;
use super::subject::Subject;
use crate::calibration::bundled::POINTS_DEVIATION;
use crate::calibration::prediction::Vocabulary;
use crate::calibration::{Caveat, Prediction, SizeBasis};
use crate::model::stats::extent;
use crate::settings::Settings;
use crate::table::Encoding;

/// Most new projects lie a little outside a handful of old ones. Past this factor it is worth saying.
const REACH: f64 = 2.0;
/// The log deviation that each further factor of e adds.
const EXTRAPOLATION: f64 = 0.25;
/// Two counts of the same code's lines differ mostly in what they leave out, such as tests.
const LINES_DEVIATION: f64 = 0.35;

pub fn add(prediction: &mut Prediction, own: &Own, frame: &Frame, case: &Subject, settings: &Settings) {
    let found = mixed_sizes(own, frame, case).into_iter().chain(extrapolations(own, frame, case));
    for (caveat, deviation) in found {
        prediction.spread = prediction.spread.widened(deviation);
        prediction.caveats.push(caveat);
    }
    let (known, facts) = (&frame.known, &case.facts);
    let unused = [
        ("size", case.has_size() && known.basis.is_none()),
        ("contributors", settings.contributors.and(facts.contributors).is_some() && !known.view.contributors),
        ("age", settings.age_years.and(facts.age_years).is_some() && !known.view.age),
        ("AI assistance", settings.ai_assistance.is_some() && !known.ai),
    ];
    let unused = unused.into_iter().filter(|(_, is_unused)| *is_unused);
    prediction.caveats.extend(unused.map(|(input, _)| Caveat::NotRecorded { input: input.into() }));
}

/// Says so if any project's size was counted in another way than the case's.
fn mixed_sizes(own: &Own, frame: &Frame, case: &Subject) -> Option<(Caveat, f64)> {
    let basis = frame.known.basis?;
    let counted = |subject: &Subject| subject.size(basis, &own.columns).map(|size| size.counted);
    let this = counted(case)?;
    let others = frame.projects.iter().filter_map(|&at| counted(&own.subjects[at]));
    let others: Vec<_> = others.filter(|other| *other != this).collect();
    let (past, share) = (*others.first()?, others.len() as f64 / frame.projects.len() as f64);
    let is_lines = basis == SizeBasis::Lines && ![this, past].contains(&SizeBasis::FunctionPoints);
    let deviation = if is_lines && case.facts.code.is_some() { LINES_DEVIATION } else { POINTS_DEVIATION };
    Some((Caveat::MixedSizes { this, past, share }, deviation * share.sqrt()))
}

fn extrapolations(own: &Own, frame: &Frame, case: &Subject) -> Vec<(Caveat, f64)> {
    let row = frame.row(own, case);
    let is_rating = |name: &str| {
        own.columns.named(name).is_ok_and(|(_, input)| matches!(input.encoding, Encoding::Rating { .. }))
    };
    let outside = |feature: usize| {
        let seen: Vec<_> = frame.data.column(feature).filter(|value| !value.is_nan()).collect();
        let (least, most) = extent(&seen);
        let (input, value) = frame.plain(feature, row[feature]);
        let (_, limit) = frame.plain(feature, row[feature].max(least).min(most));
        let excess = (value / limit).ln().abs() - REACH.ln();
        (!seen.is_empty() && excess.is_finite() && excess > 0.0 && !is_rating(&input))
            .then_some((Caveat::Extrapolating { input, value, limit }, EXTRAPOLATION * (excess + REACH.ln())))
    };
    frame.amounts().filter_map(outside).collect()
}
