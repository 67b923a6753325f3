//! Encodes a film's pictures on several cores, and gives them back in order.

use std::collections::VecDeque;
use std::io;
use std::thread::{self, JoinHandle};

/// More cores would only wait for the painter.
const MOST_CORES: usize = 4;
/// Some pictures take much longer than others, so a second job keeps each core busy.
const JOBS_PER_CORE: usize = 2;

/// A queue of jobs, each on its own thread. A job borrows a `Scratch` value as working memory, and
/// later jobs reuse that value.
pub struct Workers<Scratch, T> {
    running: VecDeque<JoinHandle<(Scratch, T)>>,
    most_jobs: usize,
}

impl<Scratch: Default + Send + 'static, T: Send + 'static> Workers<Scratch, T> {
    pub fn new() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_CORES);
        Self { running: VecDeque::new(), most_jobs: JOBS_PER_CORE * cores }
    }

    /// Starts a job. If the queue is full, this first waits for the oldest job and returns its
    /// result.
    pub fn start(
        &mut self,
        job: impl FnOnce(&mut Scratch) -> T + Send + 'static,
    ) -> io::Result<Option<T>> {
        let oldest = if self.running.len() == self.most_jobs { self.join_oldest() } else { None };
        let (scratch, made) = oldest.unzip();
        self.running.push_back(thread::Builder::new().spawn(move || {
            let mut scratch = scratch.unwrap_or_default();
            let made = job(&mut scratch);
            (scratch, made)
        })?);
        Ok(made)
    }

    /// Waits for the oldest job and returns its result, or `None` if no job is left.
    pub fn finish_one(&mut self) -> Option<T> {
        self.join_oldest().map(|(_, made)| made)
    }

    fn join_oldest(&mut self) -> Option<(Scratch, T)> {
        Some(
            self.running
                .pop_front()?
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    }
}
