//! The main job: the estimate of one code base.

use super::{Console, Status, Usage, options};
use crate::count::{By, Division, Language};
use crate::report::badge::{Badge, Topic};
use crate::report::{Format, Report, Shown, figures, format};
use crate::source::Source;
use crate::{Error, Result};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// At one level, most projects are all `src`.
const PAGE_DEPTH: usize = 2;

#[derive(Debug, clap::Args)]
#[group(id = "estimate-options")]
pub struct Args {
    /// A directory, with or without git, or a bare repository [default: .]
    path: Option<PathBuf>,
    /// Estimate the folder of this Cargo.toml
    #[arg(long, value_name = "FILE", conflicts_with = "path")]
    manifest_path: Option<PathBuf>,
    /// Estimate this revision, straight from git's objects
    #[arg(long)]
    rev: Option<String>,
    #[command(flatten)]
    reading: options::Reading,
    /// Ask what a new team would take to build today's functions
    #[arg(long, conflicts_with_all = ["contributors", "age_years"])]
    rebuild: bool,
    /// With --rebuild: in this language
    #[arg(long, value_name = "LANGUAGE", requires = "rebuild", value_parser = options::word::<Language>)]
    to: Option<Language>,
    /// Share the effort out among the parts of the project
    #[arg(long, value_enum, ignore_case = true, value_name = "PART")]
    by: Option<By>,
    /// The levels of directories to share it among [default: 1]
    #[arg(long, value_name = "N")]
    depth: Option<NonZeroUsize>,
    /// Write an SVG badge that shows this
    #[arg(long, value_enum, ignore_case = true, value_name = "FIGURE", conflicts_with_all = ["by", "depth"])]
    #[arg(num_args = 0..=1, default_missing_value = "effort")]
    badge: Option<Topic>,
    #[command(flatten)]
    asking: options::Asking,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    if args.badge.is_some() && !matches!(console.format(), Format::Text | Format::Svg) {
        return Err(Usage::BadgeFormat.into());
    }
    let path =
        args.manifest_path.as_deref().map(folder_of).transpose()?.or(args.path).unwrap_or_else(|| ".".into());
    let source = Source::open(&path, args.rev.as_deref())?;
    let (explain, is_page) = (args.asking.explain, console.format() == Format::Html);
    let mut estimator =
        args.asking.estimator(|flags, files| files.resolve(flags.or(args.reading.into()), &source))?;
    if args.rebuild {
        estimator = estimator.rebuilding(args.to);
    }
    let estimator = estimator.dividing(division(args.by, args.depth, is_page, &source)?);
    let project = estimator.measure(&source, console)?;
    let mut estimate = estimator.assess(&project)?;
    estimate.functions = (explain || is_page).then(|| estimator.itemise(&source, &project));
    let mut report = Shown::new(&estimate, explain);
    report.figures = is_page
        .then(|| figures::estimate::of(&estimate, Some((&project.count, estimator.evidence.calibration()))));
    if let Some(topic) = args.badge {
        let badge = format::badge::render(&Badge::of(&estimate, topic))?;
        console.write(&badge, super::Syntax::Report(Format::Svg))?;
        report.warnings().iter().for_each(|warning| console.warn(warning));
    } else {
        console.emit(&report)?;
    }
    Ok(Status::complete_if(estimate.is_complete()))
}

/// A page always has a breakdown.
fn division(
    by: Option<By>,
    depth: Option<NonZeroUsize>,
    is_page: bool,
    source: &Source,
) -> Result<Option<Division>> {
    Ok(match (by, depth) {
        (Some(By::Member), Some(_)) => return Err(Usage::DepthOfMembers.into()),
        (None, None) => is_page.then_some(Division::Directories(PAGE_DEPTH)),
        _ => Some(Division::new(by.unwrap_or(By::Directory), depth, source)?),
    })
}

fn folder_of(manifest: &Path) -> Result<PathBuf> {
    let mut path = std::fs::canonicalize(manifest).map_err(Error::io(manifest))?;
    if !path.is_file() {
        return Err(Error::file(manifest, Usage::NotManifest));
    }
    path.pop();
    Ok(path)
}
