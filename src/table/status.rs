//! Projects that a table says are not finished. Their effort and code so far would teach that work is cheap.

use super::cell::Written;
use super::columns::guess::is_end;
use super::names::{Name, among, key, leads, words};
use super::ratings::YES_NO;
use super::{Row, Sheet};
use crate::Result;

/// The names of a column of statuses.
pub const STATUS: &str = "status projectstatus outcome resolution projektstatus statut estatus situação состояние статус \
                          ステータス 状態 状況 状态";
/// Names that other columns have too.
const STAGE: &str = "state stage phase progress result stand zustand état etat estado stato fase";
const REMARKS: &str = "notes note comment comments remark remarks bemerkung kommentar commentaire";

// In these lists, the words of a phrase are joined.
const FINISHED: &str = "done finished complete completed closed delivered shipped released resolved live fixed accepted \
                        deployed launched archived ended inproduction maintenance fertig abgeschlossen erledigt beendet \
                        geliefert terminé terminée livré clos clôturé terminado finalizado completado cerrado entregado \
                        concluído entregue completato concluso chiuso afgerond voltooid klaar завершён завершен 完了 \
                        完成 已完成";
const CANCELLED: &str = "cancelled canceled abandoned aborted dropped stopped killed terminated scrapped shelved \
                         discontinued withdrawn rejected declined descoped failed duplicate wontdo wontfix cancel canx \
                         calledoff halted binned axed canned abbruch abgebrochen \
                         storniert eingestellt gestoppt verworfen annulé annulée annule abandonné arrêté cancelado \
                         cancelada abandonado anulado annullato interrotto geannuleerd gestopt avbruten anulowany \
                         отменён отменен 中止 取消 已取消";
const UNDER_WAY: &str = "inprogress workinprogress inprocess uncompleted notfinished notcomplete notcompleted \
                         inentwicklung wip ongoing underway inflight unfinished incomplete unresolved notstarted \
                         onhold paused suspended postponed deferred blocked stalled indevelopment running laufend läuft \
                         inarbeit inbearbeitung inumsetzung pausiert encours suspendu enpause enattente encurso \
                         enprogreso enproceso endesarrollo pausado suspendido emandamento emcurso incorso sospeso \
                         lopend inuitvoering pågår pågående wtrakcie вработе 進行中 対応中 未完了 未着手 保留 进行中 暂停";
/// These mean the same only in a column of statuses.
const EARLY: &str = "current frozen going parked discovery ready open reopened new active started doing todo backlog planned planning proposed draft pending waiting \
                     hold ontrack atrisk offtrack analysis design build development dev implementation execution test \
                     testing intest intesting qa uat review inreview offen aktiv geplant neu ouvert actif prévu planifié \
                     abierto activo pendiente planificado aberto aperto gepland";
/// Words that take back `done`.
const NOT_QUITE: &str =
    "not never almost nearly partly partially half nicht fast teilweise non pas no não niet не";

/// These say it of the project even as a part of its name or of a note.
const SURELY: &str = "cancelled canceled abandoned aborted stopped wascancelled wascanceled wasabandoned inprogress wip \
                      ongoing onhold unfinished notfinished";
const TICKS: [char; 4] = ['✓', '✔', '✅', '☑'];
const CROSSES: [char; 7] = ['✗', '✘', '❌', '☐', '🚫', '🚧', '⏳'];

/// What a cell says of its project.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Finished,
    Cancelled,
    Unfinished,
    /// Unfinished, if the column is one of statuses.
    Early,
}

impl Status {
    fn read(text: &str) -> Option<Self> {
        // In `Done (two features dropped)`, the remark is not the status.
        let first = clauses(text).next().unwrap_or(text);
        let takes_back = |clause: &str| {
            is_only_unfinished(clause) || leads(clause, CANCELLED) || among(NOT_QUITE, &key(clause))
        };
        let is_done =
            among(FINISHED, &key(first)) && !clauses(text).any(takes_back) && !has_sure_clause(text);
        let plain = if is_done { first } else { text };
        let words = words(&plain[..plain.floor_char_boundary(200)]);
        let says = |list| (1..=3).any(|length| words.windows(length).any(|run| among(list, &run.concat())));
        let is_short = text.contains('%') && !text.contains("100");
        let denies = |clause: &str| {
            let words = super::names::words(clause);
            let has = |list| words.iter().any(|word| among(list, word));
            (has(FINISHED) || words.len() == 1)
                && (has(NOT_QUITE) || key(clause).contains("tobe"))
                && !leads(clause, FINISHED)
        };
        if says(CANCELLED) {
            Some(Self::Cancelled)
        } else if says(FINISHED) || text.starts_with(TICKS) || text == "100%" {
            let is_partial = is_short || clauses(plain).any(denies) || has_sure_clause(plain);
            Some(if is_partial { Self::Unfinished } else { Self::Finished })
        } else if says(UNDER_WAY)
            || says(NOT_QUITE) && says("started")
            || is_short
            || text.starts_with(CROSSES)
        {
            Some(Self::Unfinished)
        } else {
            says(EARLY).then_some(Self::Early)
        }
    }
}

impl Sheet {
    /// Skips the projects that any column but those in `ignored` says are cancelled or not finished.
    pub(crate) fn skip_unfinished(&mut self, ignored: impl Fn(usize) -> bool) -> Result<()> {
        for column in (0..self.header.len()).filter(|column| !ignored(*column)) {
            let is_unfinished = self.unfinished_by(column);
            let reason = format!("cancelled or not finished, by `{}`", self.header[column]);
            self.skip(&reason, |row| is_unfinished(row, column));
            if self.rows.is_empty() {
                return Err(self.error(format!("no project is left to learn from: the last are {reason}")));
            }
            self.notes.extend(self.unknown_statuses(column));
        }
        Ok(())
    }

    /// Skips the projects that any column says are cancelled. Plans may well be under way.
    pub(crate) fn skip_cancelled(&mut self) -> Result<()> {
        for column in 0..self.header.len() {
            let (is_unfinished, name) = (self.unfinished_by(column), self.header[column].clone());
            let says_so = |text: &str| Status::read(text) == Some(Status::Cancelled);
            self.skip(&format!("cancelled, by `{name}`"), |row| {
                is_unfinished(row, column) && (says_so(row.raw(column)) || says_so(&name))
            });
        }
        if self.rows.is_empty() { Err(self.error("every project is cancelled")) } else { Ok(()) }
    }

    /// How a row's cell in this column shows that its project is unfinished.
    fn unfinished_by(&self, column: usize) -> fn(&Row, usize) -> bool {
        let name = Name::new(&self.header[column]);
        let cells = || self.rows.iter().filter_map(|row| row.get(column));
        let asks = |list| name.has(list) && name.only(&[list, "is was project percent pct work"]);
        let is_flag = || cells().all(|text| flag(text).is_some());
        let is_share =
            asks("complete completed completion done progress fortschritt fertig avancement avance 進捗");
        let shares = || cells().filter(|text| Status::read(text).is_none() || text.contains('%')).map(share);
        let most = is_share.then(|| shares().try_fold(0.0, |most: f64, it| Some(most.max(it?)))).flatten();
        if asks(FINISHED) && cells().next().is_some() && cells().all(is_tick) {
            |row, column| !is_tick(row.raw(column))
        } else if asks(FINISHED) && is_flag() {
            |row, column| flag(row.raw(column)) == Some(false)
        } else if (asks(CANCELLED) || asks(UNDER_WAY) || name.is("inprogress onhold")) && is_flag() {
            |row, column| flag(row.raw(column)) == Some(true)
        } else if most == Some(1.0) {
            |row, column| falls_short(row.raw(column), 1.0)
        } else if most == Some(100.0) {
            |row, column| falls_short(row.raw(column), 100.0)
        } else if name.has(STATUS) && name.only(&[STATUS, STAGE, OF_PROJECT])
            || self.holds_statuses(column, &name)
        {
            |row, column| says_unfinished(row.raw(column))
        } else if is_end(&name) {
            |row, column| {
                is_only_unfinished(row.raw(column)) || leads(row.raw(column), "present current open today")
            }
        } else if name.is(REMARKS) {
            |row, column| {
                let text = row.raw(column);
                is_only_unfinished(text)
                    || leads(text, "cancelled canceled abandoned")
                    || has_sure_clause(text)
            }
        } else {
            // As in `Portal (cancelled)`.
            |row, column| {
                let text = row.raw(column);
                is_only_unfinished(remark(text)) || clauses(text).nth(1).is_some() && has_sure_clause(text)
            }
        }
    }

    /// Whether a column holds statuses by its values. `open` and `closed` alone may be said of a licence.
    fn holds_statuses(&self, column: usize, name: &Name) -> bool {
        let texts = || self.rows.iter().filter_map(|row| row.get(column)).take(200);
        let is_finished = |text: &str| {
            text.len() < 20 && !text.starts_with(char::is_numeric) && among(FINISHED, &key(text))
        };
        let [finished, unfinished] = [texts().any(is_finished), texts().any(is_only_unfinished)];
        let is_mostly_known =
            || 2 * texts().filter(|text| Status::read(text).is_some()).count() > texts().count();
        // Only the exceptions may be marked.
        let are_marks = || {
            self.rows.iter().any(|row| row.raw(column).is_empty())
                && texts().all(|text| among(SURELY, &key(text)))
        };
        (name.has(STAGE) && (finished || unfinished)
            || unfinished && (finished && is_mostly_known() || are_marks()))
            && !name
                .has("invoice billing payment contract audit docs documentation support warranty migration")
    }

    /// A note on the statuses that we do not know, in a column where others say `done`.
    fn unknown_statuses(&self, column: usize) -> Option<String> {
        let name = Some(&self.header[column]).filter(|name| Name::new(name).is(STATUS))?;
        let (known, unknown): (Vec<_>, Vec<_>) =
            self.rows.iter().partition(|row| row.get(column).and_then(Status::read).is_some());
        let rows = self.describe(unknown.into_iter()).filter(|_| !known.is_empty())?;
        Some(format!("Took {rows} for finished, though `{name}` does not say so."))
    }
}

/// Words that leave a status the project's own, unlike `Invoice status`.
const OF_PROJECT: &str = "project delivery current final overall issue epic task work category code name du de del projet \
                          proyecto";

fn is_only_unfinished(text: &str) -> bool {
    (1..40).contains(&text.len()) && [CANCELLED, UNDER_WAY].iter().any(|list| among(list, &key(text)))
}

/// The parts of a text between its brackets and stops.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let parts = text[..text.floor_char_boundary(200)].split(['(', ')', '[', ']', ',', ';', ':', '–', '—']);
    parts.flat_map(|part| part.split(" - ")).filter(|part| !part.trim().is_empty())
}

/// As in `Portal - cancelled`, `still in progress` or `Stopped after phase 1`.
fn has_sure_clause(text: &str) -> bool {
    clauses(text).any(|clause| {
        let words = words(clause).into_iter().take_while(|word| !among("since after by due until", word));
        let is_filler = |word: &String| {
            among("project work is still currently yet phase", word) || word.parse::<u8>().is_ok()
        };
        among(SURELY, &words.filter(|word| !is_filler(word)).collect::<String>())
    })
}

fn is_tick(text: &str) -> bool {
    text.eq_ignore_ascii_case("x") || text.starts_with(TICKS)
}

/// A yes or a no.
fn flag(text: &str) -> Option<bool> {
    let is_no = text.starts_with(CROSSES) || leads(text, "partly partially partial not");
    YES_NO.rank(text).map(|rank| rank == 1).or(is_no.then_some(false)).or(is_tick(text).then_some(true))
}

/// What stands in the last brackets.
fn remark(text: &str) -> &str {
    text.rsplit_once(['(', '[']).map_or("", |(_, remark)| remark)
}

fn share(text: &str) -> Option<f64> {
    Written::parse(text)?.readings().next()
}

fn says_unfinished(text: &str) -> bool {
    Status::read(text).is_some_and(|status| status != Status::Finished)
}

fn falls_short(text: &str, whole: f64) -> bool {
    share(text).map_or_else(|| says_unfinished(text), |share| share < whole)
}
