//! Where results, warnings and progress go.

use super::overwrite::{Outputs, Syntax, flag, implied_format};
use crate::progress::Progress;
use crate::remote::without_credentials;
use crate::report::format::csv;
use crate::report::format::text::printable;
use crate::report::{Format, Report, Table, render};
use crate::{Error, Result};
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, Instant};

/// A run shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// An error may quote a line of its input, which can run to megabytes.
const LONGEST_LINE: usize = 2_000;

#[derive(Debug, clap::Args)]
#[group(id = "output-options")]
#[command(next_help_heading = "Output")]
pub struct Args {
    /// How to write the report [default: from the extension of --output, else text]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to FILE instead of stdout
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file even if a person wrote or edited it
    #[arg(long, global = true)]
    force: bool,
    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        env = "CARGO_TERM_COLOR",
        default_value = "auto",
        hide_env = true
    )]
    color: clap::ColorChoice,
}

#[derive(Debug)]
pub struct Console {
    args: Args,
    outputs: Outputs,
    bar: ProgressBar,
    began: Instant,
    reveal: Once,
}

impl Console {
    pub fn new(args: Args) -> Self {
        match args.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        }
        let outputs = Outputs::default();
        Self { args, outputs, bar: ProgressBar::hidden(), began: Instant::now(), reveal: Once::new() }
    }

    /// Refuses the files on the command line that may not be written.
    pub fn check_outputs(&mut self, matches: &clap::ArgMatches) -> Result<()> {
        Outputs::check(matches, self.args.force).map(|outputs| self.outputs = outputs)
    }

    /// The file named by `--output`.
    pub fn output(&self) -> Option<&Path> {
        self.args.output.as_deref()
    }

    /// The format asked for, or else the one that the output file's name implies.
    pub fn format(&self) -> Format {
        self.args.format.or_else(|| implied_format(self.output()?)).unwrap_or_default()
    }

    /// Writes the report where and how the flags say, then its warnings.
    pub fn emit(&self, report: &impl Report) -> Result<()> {
        self.emit_to(report, self.format(), self.output())
    }

    /// Writes the report to stdout, for commands whose `--output` names the file that they make.
    pub fn print(&self, report: &impl Report) -> Result<()> {
        self.emit_to(report, self.args.format.unwrap_or_default(), None)
    }

    /// Writes finished text to `--output`, or else to stdout.
    pub fn write(&self, text: &str, syntax: Syntax) -> Result<()> {
        self.write_to(self.output(), text, syntax)
    }

    /// Writes finished text to `path`, unless a person wrote or edited what is there.
    pub fn save(&self, path: &Path, text: &str, syntax: Syntax) -> Result<()> {
        self.outputs.save(path, text, syntax)
    }

    /// The same for a table, as CSV.
    pub fn save_table(&self, path: &Path, table: &Table) -> Result<()> {
        self.save(path, &csv::render(table)?, Syntax::Report(Format::Csv))
    }

    pub fn note(&self, message: &str) {
        self.tell(AnsiColor::Green, "note", &printable(&without_credentials(message)));
    }

    pub fn warn(&self, message: &str) {
        self.tell(AnsiColor::Yellow, "warning", &printable(&without_credentials(message)));
    }

    pub fn error(&self, error: &Error) {
        let clipped = |line: &str| match line.floor_char_boundary(LONGEST_LINE) {
            end if end < line.len() => printable(&line[..end]) + "…",
            _ => printable(line),
        };
        let lines: Vec<_> = without_credentials(&error.to_string()).lines().map(clipped).collect();
        let flag = error.option().map(|name| format!(" (use {})", flag(name)));
        self.tell(AnsiColor::Red, "error", &(lines.join("\n") + &flag.unwrap_or_default()));
    }

    /// Writes the report to `file`, or else to stdout, then its warnings.
    pub fn emit_to(&self, report: &impl Report, format: Format, file: Option<&Path>) -> Result<()> {
        let styled = file.is_none() && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        self.write_to(file, &render(report, format, styled)?, Syntax::Report(format))?;
        report.warnings().iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    fn write_to(&self, file: Option<&Path>, text: &str, syntax: Syntax) -> Result<()> {
        self.bar.finish_and_clear();
        file.map_or_else(|| self.show(text), |path| self.save(path, text, syntax))
    }

    /// Writes finished text to stdout.
    pub fn show(&self, text: &str) -> Result<()> {
        let mut stdout = AutoStream::always(std::io::stdout().lock());
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Error::io(Path::new("stdout"))(cause))
            }
            _ => Ok(()),
        }
    }

    fn tell(&self, colour: AnsiColor, label: &str, message: &str) {
        self.bar.finish_and_clear();
        let style = colour.on_default().bold();
        // With stderr closed there is nobody left to tell.
        let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
    }
}

impl Progress for Console {
    fn start(&self, stage: &str, total: u64) {
        self.bar.reset();
        self.bar.set_length(total);
        self.bar.set_message(stage.to_owned());
    }

    fn advance(&self, steps: u64) {
        if self.began.elapsed() > PATIENCE {
            self.reveal.call_once(|| {
                if let Ok(style) =
                    ProgressStyle::with_template("{msg} {bar:30} {human_pos}/{human_len} {eta}")
                {
                    self.bar.set_style(style);
                }
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            });
        }
        self.bar.inc(steps);
    }
}
