//! Running projects side by side, with bounded memory, past any that hangs or crashes.

use crate::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// A large project that is left for last can still use this many cores.
const THREADS_FOR_ONE: usize = 4;

/// A few thread pools, each of which has one project at a time.
///
/// In one shared pool, a thread that waits would start further projects without bound, and a project that
/// hangs would keep its threads from all the others.
pub struct Workers {
    idle: Mutex<Receiver<Option<ThreadPool>>>,
    done: Sender<Option<ThreadPool>>,
    threads: usize,
}

impl Workers {
    /// `count` workers that share `cores`.
    pub fn new(count: usize, cores: usize) -> Self {
        let (done, idle) = channel();
        (0..count).for_each(|_| drop(done.send(None)));
        Self { idle: Mutex::new(idle), done, threads: (cores / count.max(1)).max(cores.min(THREADS_FOR_ONE)) }
    }

    /// Waits for a worker, and gives it `timeout` for `job`. After that, its threads are left behind.
    pub fn run<T: Send + 'static>(
        &self,
        timeout: Duration,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).recv().ok().flatten();
        let pool = idle.map_or_else(|| self.pool(), Ok);
        let (answer, answered) = channel();
        if let Ok(pool) = &pool {
            pool.spawn(move || drop(answer.send(job())));
        }
        let outcome = pool.map(|pool| (answered.recv_timeout(timeout), pool));
        let (result, pool) = match outcome {
            Ok((Ok(result), pool)) => (result, Some(pool)),
            Ok((Err(RecvTimeoutError::Timeout), _)) => {
                (Err(Error::Git(format!("reading it timed out after {} s", timeout.as_secs()))), None)
            }
            Ok((Err(RecvTimeoutError::Disconnected), _)) => {
                (Err(Error::Git("reading it crashed".into())), None)
            }
            Err(cause) => (Err(cause), None),
        };
        let _ = self.done.send(pool);
        result
    }

    fn pool(&self) -> Result<ThreadPool> {
        // Without a handler, a panic in a job ends the process.
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).panic_handler(drop).build();
        pool.map_err(|cause| Error::Invalid(format!("cannot start a thread: {cause}")))
    }
}

/// `work` on each item, on `threads` threads of its own, with the results in order.
pub fn in_order<E: Sync, T: Send>(items: &[E], threads: usize, work: impl Fn(&E) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let results = Mutex::new(Vec::with_capacity(items.len()));
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for (at, item) in turns.map_while(|at| Some((at, items.get(at)?))) {
            let result = work(item);
            results.lock().unwrap_or_else(PoisonError::into_inner).push((at, result));
        }
    };
    std::thread::scope(|scope| {
        (1..threads.min(items.len())).for_each(|_| drop(scope.spawn(take_turns)));
        take_turns();
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_hangs_or_panics_costs_only_itself() {
        let workers = Workers::new(1, 1);
        let (_never, waiting) = channel::<()>();
        let hung = workers.run(Duration::from_millis(10), move || Ok(waiting.recv().is_ok()));
        assert!(hung.unwrap_err().to_string().contains("timed out"));
        let crashed = workers.run(Duration::MAX, || -> Result<()> { panic!("on purpose") });
        assert!(crashed.unwrap_err().to_string().contains("crashed"));
        assert_eq!(workers.run(Duration::MAX, || Ok(7)).unwrap(), 7);
    }
}
