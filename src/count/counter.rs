//! The count of a whole source: list, read and scan in parallel, then settle what takes several files.

use super::content::{Content, Fingerprint};
use super::role::{Classifier, Overrides, Plan, Rule, TestModules};
use super::{Count, FileCount, Language, LeftOut, Options, Problem, Reason, Role};
use crate::Result;
use crate::progress::{Progress, Silent};
use crate::source::{Entry, Fault, Reader, Source, path};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// The files that a thread takes at a time.
const BATCH: usize = 8;

/// Counts sources. Revisions counted by one counter share the work on the blobs that they share.
#[derive(Debug)]
pub struct Counter {
    overrides: Overrides,
    memory: Mutex<Memory>,
    /// The options inside submodules, if those are counted.
    submodules: Option<Options>,
}

/// What became of a listed file.
#[derive(Debug, Default)]
enum Outcome {
    #[default]
    Excluded,
    Uncounted,
    Failed(String),
    Counted(Box<(FileCount, Fingerprint)>),
}

impl Counter {
    /// A counter that applies `options`.
    pub fn new(options: &Options) -> Self {
        Self { overrides: Overrides::new(options), memory: Mutex::default(), submodules: None }
    }

    /// A counter that also counts the submodules and nested repositories that are checked out.
    pub fn with_submodules(options: &Options) -> Self {
        // Patterns are from the outer root, so the outer counter applies them.
        let inner = Options { languages: options.languages.clone(), ..Options::default() };
        Self { submodules: Some(inner), ..Self::new(options) }
    }

    /// For classifying single files of `source` without listing it.
    pub fn classifier<'a>(&'a self, source: &'a Source) -> Classifier<'a> {
        Classifier::new(source, None, &self.overrides)
    }

    /// Counts every file of `source`, in parallel.
    pub fn count(&self, source: &Source, progress: &dyn Progress) -> Result<Count> {
        let listing = source.list(&|folder| self.overrides.excludes(folder, true))?;
        // A source limited to some paths still takes its roles from the files around them.
        let listed = source.only().is_empty().then_some(&listing.files[..]);
        let classifier = Classifier::new(source, listed, &self.overrides);
        progress.start("Counting", listing.files.len() as u64);
        let modules = Mutex::default();
        let mut outcomes = in_parallel(source, &listing.files, progress, |reader, entry| {
            self.outcome(&classifier, &modules, reader, entry)
        });
        if progress.cancelled() {
            return Err(crate::progress::Cancelled.into());
        }
        let modules = modules.into_inner().unwrap_or_else(PoisonError::into_inner);

        let mut counted: Vec<_> = (outcomes.iter_mut().zip(&listing.files))
            .filter_map(|(outcome, entry)| match outcome {
                Outcome::Counted(found) => Some((entry, &mut found.0, found.1)),
                _ => None,
            })
            .collect();
        for (entry, file, _) in &mut counted {
            classifier.mark_test_module(&modules, &entry.path, file, listed.is_none());
        }
        mark_duplicates(source, &mut counted);

        let mut count = Count { problems: listing.problems, warnings: listing.warnings, ..Count::default() };
        count.files.reserve_exact(counted.len());
        for (Entry { path, .. }, outcome) in listing.files.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Excluded => {}
                Outcome::Uncounted => count.uncounted.push(path),
                Outcome::Failed(cause) => count.problems.push(Problem { path, cause }),
                Outcome::Counted(found) => count.files.push(FileCount { path, ..found.0 }),
            }
        }
        count.problems.sort();
        count.unread = count.find_unread(source);
        for folder in listing.left_out {
            match self.submodule(source, &folder, progress)? {
                Some(inner) => count.absorb(&folder.path, inner),
                None => count.left_out.push(folder),
            }
        }
        count.warnings.extend(submodule_warning(&count.left_out).into_iter().chain(count.unread_warning()));
        Ok(count)
    }

    /// The count of `folder`, if it is a submodule that is wanted and at hand. What lies around it has its say.
    fn submodule(&self, source: &Source, folder: &LeftOut, progress: &dyn Progress) -> Result<Option<Count>> {
        let options = self.submodules.as_ref().filter(|_| folder.reason == Reason::Submodule);
        let Some((options, inner)) =
            options.and_then(|options| Some((options, source.submodule(&folder.path)?)))
        else {
            return Ok(None);
        };
        let mut count = Self::with_submodules(options).count(&inner, progress)?;
        let around = self.classifier(source);
        let outer = |file: &str| path::join(&folder.path, file);
        count.uncounted.retain(|file| !around.excludes(&outer(file)));
        count.files.retain(|file| !around.excludes(&outer(&file.path)));
        for file in &mut count.files {
            let rule = around.classify(&outer(&file.path), b"").map(|by_path| by_path.rule);
            if let Some(rule) =
                rule.filter(|rule| matches!(rule, Rule::Settings(_)) || rule.role() == Role::Vendored)
            {
                file.reassign(rule);
            }
        }
        // The outer count warns of what is still left out.
        Ok(Some(Count { warnings: Vec::new(), ..count }))
    }

    /// Counts one file, and adds the test modules that it declares to `modules`.
    fn outcome(
        &self,
        classifier: &Classifier,
        modules: &Mutex<TestModules>,
        reader: &mut Reader,
        entry: &Entry,
    ) -> Outcome {
        let plan = match classifier.plan(&entry.path) {
            Plan::Excluded => return Outcome::Excluded,
            Plan::Uncounted => return Outcome::Uncounted,
            Plan::Read(plan) => plan,
        };
        match self.content(reader, entry, plan.language) {
            Ok(Some(content)) => {
                if content.scan.declares_test_modules() {
                    let mut modules = modules.lock().unwrap_or_else(PoisonError::into_inner);
                    classifier.note_modules(&mut modules, &entry.path, &content.scan);
                }
                Outcome::Counted(Box::new((
                    classifier.judge(&entry.path, &plan, &content),
                    content.fingerprint,
                )))
            }
            Ok(None) | Err(Fault::Unwanted) => Outcome::Uncounted,
            Err(Fault::Gone) => Outcome::Excluded,
            Err(Fault::Failed(cause)) => Outcome::Failed(cause),
        }
    }

    fn content(
        &self,
        reader: &mut Reader,
        entry: &Entry,
        stated: Option<Language>,
    ) -> Result<Scanned, Fault> {
        let memory = || self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let key = entry.blob().map(|id| (id, xxh3_64(entry.path.as_bytes()), stated));
        if let Some(known) = key.and_then(|key| memory().get(key)) {
            return Ok(known);
        }
        let scan = |bytes: &[u8]| Content::of(&entry.path, bytes, stated).map(Arc::new);
        let content = reader.read(entry, |head| scan(head).is_some(), scan)?;
        if let Some(key) = key {
            memory().insert(key, content.clone());
        }
        Ok(content)
    }
}

/// `work` on each entry, in order. Each thread keeps one reader, and so one buffer, throughout.
fn in_parallel<E: Sync, T: Default + Send>(
    source: &Source,
    entries: &[E],
    progress: &dyn Progress,
    work: impl Fn(&mut Reader, &E) -> T + Sync,
) -> Vec<T> {
    let mut results: Vec<T> = entries.iter().map(|_| T::default()).collect();
    let batches = Mutex::new(entries.chunks(BATCH).zip(results.chunks_mut(BATCH)));
    let next = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
    let threads = rayon::current_num_threads().min(entries.len().div_ceil(BATCH));
    (0..threads).into_par_iter().for_each(|_| {
        let mut reader = Reader::new(source);
        while let Some((entries, results)) = next().filter(|_| !progress.cancelled()) {
            entries.iter().zip(results).for_each(|(entry, result)| *result = work(&mut reader, entry));
            progress.advance(entries.len() as u64);
        }
    });
    results
}

/// Files with less code are often the same by chance.
const FEWEST_LINES: u64 = 3;

/// Gives the role `duplicate` to all but one of each set of equal production, test and example files.
///
/// The one that stays is production before test before example, then nearest the root, then first by path.
fn mark_duplicates(source: &Source, files: &mut [(&Entry, &mut FileCount, Fingerprint)]) {
    let matters = |file: &FileCount| file.role <= Role::Example && file.lines().code >= FEWEST_LINES;
    let mut prints: Vec<_> =
        (0..files.len()).filter(|&at| matters(files[at].1)).map(|at| (files[at].2.hash, at)).collect();
    prints.sort_unstable();
    let alike = prints.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    let suspects: Vec<_> = alike.flatten().map(|&(_, at)| at).collect();

    let all_blobs = source.directory().is_none();
    let hashes =
        in_parallel(source, &suspects, &Silent, |reader, &at| match (files[at].0.blob(), files[at].2) {
            (Some(id), _) if all_blobs => Some(xxh3_128(id.as_bytes())),
            (_, Fingerprint { hash, is_whole: true }) => Some(hash.into()),
            _ => reader.read(files[at].0, |_| true, xxh3_128).ok(),
        });
    let rank = |at: usize| (files[at].1.role, files[at].0.path.matches('/').count(), at);
    let mut copies: Vec<_> =
        hashes.into_iter().zip(suspects).filter_map(|(hash, at)| Some((hash?, rank(at)))).collect();
    copies.sort_unstable();
    for &(_, (.., at)) in copies.chunk_by(|a, b| a.0 == b.0).flat_map(|group| &group[1..]) {
        if !matches!(files[at].1.rule, Rule::Settings(_)) {
            files[at].1.reassign(Rule::Copy);
        }
    }
}

fn submodule_warning(left_out: &[LeftOut]) -> Option<String> {
    let submodules = left_out.iter().filter(|folder| folder.reason == Reason::Submodule);
    let paths: Vec<_> = submodules.map(|folder| folder.path.as_str()).collect();
    (!paths.is_empty())
        .then(|| format!("left out submodules and nested repositories: {}", crate::listing::some_of(&paths)))
}

/// `None` for a file that turned out not to be source.
type Scanned = Option<Arc<Content>>;

/// A blob, a hash of its path, and the language stated for it.
type Key = (gix::ObjectId, u64, Option<Language>);

/// The blobs scanned lately, in two generations: the older is dropped when the newer is full.
#[derive(Debug, Default)]
struct Memory {
    newer: FxHashMap<Key, Scanned>,
    older: FxHashMap<Key, Scanned>,
}

impl Memory {
    /// More than Linux has files, in about 30 MB.
    const GENERATION: usize = 110_000;

    fn get(&mut self, key: Key) -> Option<Scanned> {
        if let Some(found) = self.older.remove(&key) {
            self.insert(key, found);
        }
        self.newer.get(&key).cloned()
    }

    fn insert(&mut self, key: Key, content: Scanned) {
        if self.newer.len() >= Self::GENERATION {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.insert(key, content);
    }
}
