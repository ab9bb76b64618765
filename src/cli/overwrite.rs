//! The one rule for every file that a command writes: only our own untouched output is replaced, unless forced.
//!
//! Each file ends with a checksum of its own text, so the rule needs no cache and holds on a fresh checkout.

use super::{calibrate_effort, calibrate_ratios};
use crate::report::Format;
use crate::{Error, Result, files};
use clap::ArgMatches;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The arguments that name a file to write. Any other path on the command line is taken as read.
const WRITTEN: [&str; 5] = ["output", "code_quality", "predictions", "measurements", "write_list"];
/// The endings of formats that a user may expect, and that would hold plain text.
const OFFICE: [&str; 5] = ["xlsx", "xls", "ods", "docx", "pdf"];
/// These are streams even where the shell has led them into a file.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// The words before the checksum.
const SIGNATURE: &str = "Written by cargo see-estimate ";
const DIGITS: usize = 16;

/// Why a file is not written.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(
        "{0}: this file exists and is not an untouched output of this kind, so it is left as it is: \
         name another with {flag}, or replace it with --force",
        flag = flag(.1)
    )]
    NotOurs(PathBuf, String),
    #[error("{0}: this is a folder: {flag} must name a file", flag = flag(.1))]
    Folder(PathBuf, String),
    #[error("{0}: there is no such folder to write in")]
    NoFolder(PathBuf),
    #[error("{0}: this file is being read: name another with {flag}", flag = flag(.1))]
    BeingRead(PathBuf, String),
    #[error("{0}: this format is not written: a .csv opens in a spreadsheet, and a .html prints")]
    Office(PathBuf),
    #[error("{0}: --output names the {1}, not the report, which goes to stdout: use --format and `>`")]
    NotTheReport(PathBuf, &'static str),
    #[error("{} and {} name the same file", flag(.0), flag(.1))]
    SameFile(String, String),
}

impl crate::error::Cause for Refusal {}

/// What a file is written in, which decides where its readers let a checksum stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Report(Format),
    /// TOML, or a shell's script.
    Script,
    ManPage,
}

/// The files that one command may write.
#[derive(Debug, Default)]
pub struct Outputs {
    force: bool,
    /// Part of the checksum, so that a slip cannot put a report in the place of a calibration.
    kind: &'static str,
    /// The pipes and devices that the user named. Nothing is lost in them, and they get no checksum.
    streams: Vec<PathBuf>,
}

impl Outputs {
    /// Refuses, before any work is done, an output that cannot be written or is also an input or another output.
    pub fn check(matches: &ArgMatches, force: bool) -> Result<Self> {
        let commands = std::iter::successors(matches.subcommand(), |(_, outer)| outer.subcommand());
        let (command, matches) = commands.last().unwrap_or(("", matches));
        let (kind, default) = match command {
            "effort" => ("calibration", Some(calibrate_effort::DEFAULT_OUTPUT)),
            "ratios" => ("ratios", Some(calibrate_ratios::DEFAULT_OUTPUT)),
            "init" => ("settings", None),
            _ => ("report", None),
        };
        let (mut written, read): (Vec<_>, Vec<_>) = paths(matches).partition(|(id, _)| WRITTEN.contains(id));
        let streams = written.extract_if(.., |(_, path)| is_stream(path)).map(|(_, path)| path.into());
        let outputs = Self { force, kind, streams: streams.collect() };
        written
            .extend(default.filter(|_| !matches.contains_id("output")).map(|path| ("output", path.as_ref())));
        written.sort();

        for (index, &(id, path)) in written.iter().enumerate() {
            let place = place(path)?;
            let is_same = |(_, other): &(&str, &Path)| self::place(other).is_ok_and(|other| other == place);
            let ending = path.extension().unwrap_or_default();
            let names_report = !matches!(implied_format(path), None | Some(Format::Text | Format::Json));
            if path.is_dir() {
                Err(Refusal::Folder(path.into(), id.into()))?;
            } else if path.is_file() && read.iter().any(is_same) {
                Err(Refusal::BeingRead(path.into(), id.into()))?;
            } else if OFFICE.iter().any(|office| ending.eq_ignore_ascii_case(office)) {
                Err(Refusal::Office(path.into()))?;
            } else if id == "output" && default.is_some() && names_report {
                Err(Refusal::NotTheReport(path.into(), kind))?;
            } else if let Some((other, _)) = written[..index].iter().copied().find(is_same) {
                Err(Refusal::SameFile(other.into(), id.into()))?;
            }
            outputs.allow(path, id)?;
        }
        Ok(outputs)
    }

    /// Writes `text` to `path`, with its checksum. The file is checked again, since the work may have taken hours.
    pub fn save(&self, path: &Path, text: &str, syntax: Syntax) -> Result<()> {
        if self.streams.iter().any(|stream| stream == path) {
            let stream = std::fs::File::options().append(true).open(path);
            return stream.and_then(|mut stream| stream.write_all(text.as_bytes())).map_err(Error::io(path));
        }
        self.allow(path, "output")?;
        let signed = around_checksum(text, syntax)
            .map(|(before, after)| [&*before, &self.checksum(&before, &after), &after].concat());
        files::write_atomically(path, signed.as_deref().unwrap_or(text).as_bytes())
    }

    fn allow(&self, path: &Path, id: &str) -> Result<()> {
        let is_free = self.force
            || path.symlink_metadata().is_err()
            || path.is_file() && self.is_untouched(&files::read_text(path)?);
        if is_free { Ok(()) } else { Err(Refusal::NotOurs(path.into(), id.into()).into()) }
    }

    /// An empty file has nothing to lose, and nor has an empty list of findings.
    fn is_untouched(&self, text: &str) -> bool {
        let signed = text.rfind(SIGNATURE).map(|at| text.split_at(at + SIGNATURE.len()));
        let parts = signed.and_then(|(before, rest)| Some((before, rest.split_at_checked(DIGITS)?)));
        matches!(text.trim(), "" | "[]")
            || parts.is_some_and(|(before, (stated, after))| stated == self.checksum(before, after))
    }

    /// Git and editors change line ends and byte-order marks unasked, so those do not count.
    fn checksum(&self, before: &str, after: &str) -> String {
        let text = [self.kind, before.trim_start_matches('\u{feff}'), after.trim_end()].concat();
        format!("{:0DIGITS$x}", xxhash_rust::xxh3::xxh3_64(text.replace("\r\n", "\n").as_bytes()))
    }
}

/// The text of the file before its checksum, and after it. An empty list of findings has no place for one.
fn around_checksum(text: &str, syntax: Syntax) -> Option<(String, String)> {
    let last_line = |open: &str, close: &str| (format!("{text}{open}{SIGNATURE}"), format!("{close}\n"));
    Some(match syntax {
        Syntax::Report(Format::Text) => last_line("\n", ""),
        Syntax::Report(Format::Markdown | Format::Html | Format::Svg) => last_line("\n<!-- ", " -->"),
        Syntax::Script => last_line("\n# ", ""),
        Syntax::ManPage => last_line(".\\\" ", ""),
        // The last key of the last object. Even a schema may have this one.
        Syntax::Report(Format::Json) => {
            let end = text.rfind('}')?;
            let keys = text[..end].trim_end();
            let close = &text[keys.len()..];
            let indent = &text[keys.len()..end];
            (format!("{keys},{indent}  \"$comment\": \"{SIGNATURE}"), format!("\"{close}"))
        }
        // A last column, since a further row would be read as data. No field holds a line end.
        Syntax::Report(Format::Csv) => {
            let rows = text.trim_end_matches('\n').replace('\n', ",\n").replacen(",\n", ",checksum\n", 1);
            // Excel reads UTF-8 only after a byte-order mark, which some programs take for part of the first name.
            let mark = if text.is_ascii() { "" } else { "\u{feff}" };
            (format!("{mark}{rows},{SIGNATURE}"), "\n".into())
        }
    })
}

/// The format that a file's name asks for.
pub fn implied_format(path: &Path) -> Option<Format> {
    let ending = path.extension()?.to_str()?;
    if ending.eq_ignore_ascii_case("md") {
        Some(Format::Markdown)
    } else {
        clap::ValueEnum::from_str(ending, true).ok()
    }
}

pub fn flag(id: &str) -> String {
    format!("--{}", id.replace('_', "-"))
}

fn is_stream(path: &Path) -> bool {
    STREAMS.iter().any(|stream| path.starts_with(stream))
        || path.exists() && !path.is_file() && !path.is_dir()
}

/// Each path on a command line, with the name of its argument.
fn paths(matches: &ArgMatches) -> impl Iterator<Item = (&str, &Path)> {
    matches.ids().map(clap::Id::as_str).flat_map(|id| {
        let given = matches.try_get_many::<PathBuf>(id).ok().flatten();
        given.into_iter().flatten().map(move |path| (id, path.as_path()))
    })
}

/// `path` free of dots and symbolic links, whether or not the file is there yet.
fn place(path: &Path) -> Result<PathBuf, Refusal> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let in_folder = |_| Ok(folder.canonicalize()?.join(path.file_name().unwrap_or_default()));
    path.canonicalize().or_else(in_folder).map_err(|_: std::io::Error| Refusal::NoFolder(folder.into()))
}
