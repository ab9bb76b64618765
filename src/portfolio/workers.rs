//! Running projects side by side, with bounded memory, past any that hangs or crashes.

use super::PortfolioError;
use crate::{Result, progress::Progress};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A large project that is left for last can still use this many cores.
const THREADS_FOR_ONE: usize = 4;

/// A few thread pools, each of which has one project at a time.
///
/// In one shared pool, a thread that waits would start further projects without bound, and a project that
/// hangs would keep its threads from all the others.
pub struct Workers {
    idle: Mutex<Receiver<Option<ThreadPool>>>,
    done: Sender<Option<ThreadPool>>,
    count: usize,
    threads: usize,
}

/// Cancels a job when its time is up.
struct Deadline(Instant, Duration);

impl Progress for Deadline {
    fn cancelled(&self) -> bool {
        self.0.elapsed() >= self.1
    }
}

impl Workers {
    /// `count` workers that share `cores`.
    pub fn new(count: usize, cores: usize) -> Self {
        let (count, (done, idle)) = (count.max(1), channel());
        (0..count).for_each(|_| drop(done.send(None)));
        Self { idle: Mutex::new(idle), done, count, threads: (cores / count).max(cores.min(THREADS_FOR_ONE)) }
    }

    /// `work` on each item, with the results in order. It has a thread for each worker, and `spare` more to wait in.
    pub fn feed<E: Sync, T: Send>(
        &self,
        items: &[E],
        spare: usize,
        work: impl Fn(&E) -> T + Sync,
    ) -> Result<Vec<T>> {
        let pool = ThreadPoolBuilder::new().num_threads(self.count + spare).build().map_err(no_thread)?;
        Ok(pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()))
    }

    /// Waits for a worker, and cancels `job` after `timeout`.
    pub fn run<T: Send + 'static>(
        &self,
        timeout: Duration,
        job: impl FnOnce(&dyn Progress) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).recv().ok().flatten();
        // Without a handler, a panic in a job ends the process.
        let builder = ThreadPoolBuilder::new().num_threads(self.threads).panic_handler(drop);
        let result = idle.take().map_or_else(|| builder.build().map_err(no_thread), Ok).and_then(|pool| {
            let ((answer, answered), deadline) = (channel(), Deadline(Instant::now(), timeout));
            pool.spawn(move || drop(answer.send(Some(job(&deadline)).filter(|_| !deadline.cancelled()))));
            match answered.recv_timeout(timeout) {
                Ok(Some(result)) => {
                    idle = Some(pool);
                    Ok(result)
                }
                // Its pool is not used again, since a job that is stuck in the system never sees that it is cancelled.
                Ok(None) | Err(RecvTimeoutError::Timeout) => Err(PortfolioError::TimedOut(timeout.as_secs())),
                Err(RecvTimeoutError::Disconnected) => Err(PortfolioError::Crashed),
            }
        });
        let _ = self.done.send(idle);
        result?
    }
}

fn no_thread(cause: rayon::ThreadPoolBuildError) -> PortfolioError {
    PortfolioError::NoThread(cause.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::{Log, Unusable};

    #[test]
    fn a_job_that_hangs_or_panics_costs_only_itself() {
        let workers = Workers::new(1, 1);
        let (_never, waiting) = channel::<()>();
        let hung = workers.run(Duration::from_millis(10), move |_| Ok(waiting.recv().is_ok()));
        assert!(hung.unwrap_err().to_string().contains("timed out"));
        let crashed = workers.run(Duration::MAX, |_| -> Result<()> { panic!("on purpose") });
        assert!(crashed.unwrap_err().to_string().contains("crashed"));
        assert_eq!(workers.run(Duration::MAX, |_| Ok(7)).unwrap(), 7);
    }

    #[test]
    fn a_count_that_is_out_of_time_stops() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.py"), "a = 1\n").unwrap();
        let source = crate::source::Source::open(folder.path(), None).unwrap();
        let (tell, told) = channel();
        let late = Workers::new(1, 1).run(Duration::ZERO, move |progress| {
            let project = crate::measure::Project::measure(&source, &Default::default(), progress);
            Ok(tell.send(project.map(drop)).is_ok())
        });
        assert!(matches!(late.unwrap_err().cause(), Some(PortfolioError::TimedOut(0))));
        assert!(told.recv().unwrap().unwrap_err().cause::<crate::progress::Cancelled>().is_some());
    }

    #[test]
    fn a_history_that_is_out_of_time_is_not_read() {
        let folder = tempfile::tempdir().unwrap();
        gix::init(folder.path()).unwrap();
        let source = crate::source::Source::open(folder.path(), None).unwrap();
        // Reading this commit would fail.
        let (git, tips) = (source.git().unwrap(), ["1".repeat(40).parse().unwrap()]);
        let read = |time| Log::read_with_progress(git, &tips, &Deadline(Instant::now(), time)).err();
        assert!(matches!(read(Duration::MAX), Some(Unusable::Damaged(_))));
        assert_eq!(read(Duration::ZERO), Some(Unusable::Skipped));
    }
}
