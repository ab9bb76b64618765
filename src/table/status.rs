//! Projects that a table says are not finished. Their effort and code so far would teach that work is cheap.

use super::cell::Written;
use super::columns::guess::is_end;
use super::names::{Name, among, key, leads, stem, words};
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
                         discontinued withdrawn rejected declined descoped failed duplicate wontdo wontfix abgebrochen \
                         storniert eingestellt gestoppt verworfen annulé annulée annule abandonné arrêté cancelado \
                         cancelada abandonado anulado annullato interrotto geannuleerd gestopt avbruten anulowany \
                         отменён отменен 中止 取消 已取消";
const UNDER_WAY: &str = "inprogress inprocess wip ongoing underway inflight unfinished incomplete unresolved notstarted \
                         onhold paused suspended postponed deferred blocked stalled indevelopment running laufend läuft \
                         inarbeit inbearbeitung inumsetzung pausiert encours suspendu enpause enattente encurso \
                         enprogreso enproceso endesarrollo pausado suspendido emandamento emcurso incorso sospeso \
                         lopend inuitvoering pågår pågående wtrakcie вработе 進行中 対応中 未完了 未着手 保留 进行中 暂停";
/// These mean the same only in a column of statuses.
const EARLY: &str = "parked discovery ready open reopened new active started doing todo backlog planned planning proposed draft pending waiting \
                     hold ontrack atrisk offtrack analysis design build development dev implementation execution test \
                     testing intest intesting qa uat review inreview offen aktiv geplant neu ouvert actif prévu planifié \
                     abierto activo pendiente planificado aberto aperto gepland";
/// Words that take back `done`.
const NOT_QUITE: &str =
    "not never almost nearly partly partially half nicht fast teilweise non pas no não niet не";

/// What a cell says of its project.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Finished,
    Unfinished,
    /// Unfinished, if the column is one of statuses.
    Early,
}

impl Status {
    fn read(text: &str) -> Option<Self> {
        // In `Done (two features dropped)`, the remark is not the status.
        let plain = if among(FINISHED, &key(stem(text))) && !is_only_unfinished(remark(text)) {
            stem(text)
        } else {
            text
        };
        let words = words(&plain[..plain.floor_char_boundary(200)]);
        let says = |list| (1..=3).any(|length| words.windows(length).any(|run| among(list, &run.concat())));
        let is_partial =
            || text.contains('%') && !text.contains("100") || says(NOT_QUITE) && !leads(text, FINISHED);
        if says(CANCELLED) {
            Some(Self::Unfinished)
        } else if says(FINISHED) {
            Some(if is_partial() { Self::Unfinished } else { Self::Finished })
        } else if says(UNDER_WAY) || says(NOT_QUITE) && says("started") {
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

    /// How a row's cell in this column shows that its project is unfinished.
    fn unfinished_by(&self, column: usize) -> fn(&Row, usize) -> bool {
        let name = Name::new(&self.header[column]);
        let cells = || self.rows.iter().filter_map(|row| row.get(column));
        let asks = |list| name.has(list) && name.only(&[list, "is was project percent pct work"]);
        let is_flag = || cells().all(|text| YES_NO.rank(text).is_some());
        let is_share =
            asks("complete completed completion done progress fortschritt fertig avancement avance 進捗");
        let most =
            is_share.then(|| cells().map(share).try_fold(0.0, |most: f64, it| Some(most.max(it?)))).flatten();
        if asks(FINISHED) && is_flag() {
            |row, column| YES_NO.rank(row.raw(column)) == Some(0)
        } else if (asks(CANCELLED) || asks(UNDER_WAY) || name.is("inprogress onhold")) && is_flag() {
            |row, column| YES_NO.rank(row.raw(column)) == Some(1)
        } else if most == Some(1.0) {
            |row, column| share(row.raw(column)).is_some_and(|share| share < 1.0)
        } else if most == Some(100.0) {
            |row, column| share(row.raw(column)).is_some_and(|percent| percent < 100.0)
        } else if name.has(STATUS) && name.only(&[STATUS, STAGE, OF_PROJECT])
            || self.holds_statuses(column, &name)
        {
            |row, column| matches!(Status::read(row.raw(column)), Some(Status::Unfinished | Status::Early))
        } else if is_end(&name) {
            |row, column| {
                is_only_unfinished(row.raw(column)) || leads(row.raw(column), "present current open today")
            }
        } else if name.is(REMARKS) {
            |row, column| {
                is_only_unfinished(row.raw(column)) || leads(row.raw(column), "cancelled canceled abandoned")
            }
        } else {
            // As in `Portal (cancelled)`.
            |row, column| is_only_unfinished(remark(row.raw(column)))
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
        (name.has(STAGE) && (finished || unfinished) || finished && unfinished && is_mostly_known())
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

/// What stands in the last brackets.
fn remark(text: &str) -> &str {
    text.rsplit_once(['(', '[']).map_or("", |(_, remark)| remark)
}

fn share(text: &str) -> Option<f64> {
    Written::parse(text)?.readings().next()
}
