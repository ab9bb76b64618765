//! Estimates a directory through the library: `cargo run --example estimate -- PATH`.

use see_estimate::estimate::Estimator;
use see_estimate::progress::Silent;
use see_estimate::settings::Settings;
use see_estimate::source::Source;

fn main() -> see_estimate::Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| ".".into());
    let source = Source::open(path.as_ref(), None)?;
    let estimate = Estimator::new(Settings::load(&source)?)?.estimate(&source, &Silent)?;
    for part in &estimate.size.languages {
        println!(
            "{}: {} logical lines, {:.0} function points",
            part.language.name(),
            part.logical,
            part.function_points
        );
    }
    match estimate.effort {
        Some(effort) => println!(
            "{:.0} hours ({:.0} to {:.0})",
            effort.hours.estimate, effort.hours.low, effort.hours.high
        ),
        None => println!("There is no production code."),
    }
    Ok(())
}
