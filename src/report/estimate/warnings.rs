//! What the reader of an estimate should beware of.

use crate::calibration::{Caveat, SizeBasis};
use crate::estimate::Estimate;
use crate::history::Unusable;
use crate::report::number::{percent, rough};

/// A language with no evidence is worth a warning from this share of the points.
const NOTABLE_SHARE: f64 = 0.1;

pub fn of(estimate: &Estimate) -> Vec<String> {
    let mut warnings = crate::report::uncounted(&estimate.problems);
    warnings.extend(
        estimate.no_history.iter().filter(|why| matches!(why, Unusable::Damaged(_))).map(Unusable::to_string),
    );
    warnings.extend(estimate.notes.iter().cloned());
    warnings.extend(estimate.caveats.iter().map(caveat));
    for part in estimate.size.languages.iter().filter(|part| !part.has_evidence) {
        let share = part.function_points / estimate.size.function_points.estimate;
        if share >= NOTABLE_SHARE {
            warnings.push(format!(
                "{} gives {} of the function points, and its ratio is assumed, not measured",
                part.language.name(),
                percent(share)
            ));
        }
    }
    warnings
}

/// A caveat as a sentence.
pub fn caveat(caveat: &Caveat) -> String {
    match caveat {
        Caveat::Extrapolating { input, value, limit } => {
            let end = if value > limit { "most" } else { "least" };
            format!(
                "extrapolating: this has {} {input}, and the {end} in the calibration is {}, so the range is wider",
                rough(*value),
                rough(*limit)
            )
        }
        &Caveat::MixedSizes { this, past, share } => {
            let which = if share < 1.0 { percent(share) + " of the" } else { "the".into() };
            let bridge = match [this, past] {
                [SizeBasis::Lines, _] | [_, SizeBasis::Lines] => "",
                _ => "; your own ratios (`calibrate ratios`, then --ratios) would bridge the two",
            };
            format!(
                "sizes are mixed, so the range is wider: this project's is {}, and that of {which} past projects is {}{bridge}",
                basis(this),
                basis(past)
            )
        }
        Caveat::NotRecorded { input } => {
            format!("{input} did not change the estimate: the calibration's projects do not record it")
        }
        Caveat::LevelByOtherSize { past } => format!(
            "sizes are mixed: the calibration's level rests on {}, taken as if we had measured them",
            basis(*past)
        ),
        Caveat::NoLevel => "the calibration was not applied: its size cannot be compared with code".into(),
    }
}

fn basis(basis: SizeBasis) -> &'static str {
    match basis {
        SizeBasis::Measured => "function points that we worked out from lines of code",
        SizeBasis::FunctionPoints => "function points as you count them",
        SizeBasis::Lines => "lines as you count them",
        SizeBasis::Other => "a unit of your own",
    }
}
