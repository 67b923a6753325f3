//! Encodes a film's pictures on several cores, and gives them back in order.

use std::collections::VecDeque;
use std::io;
use std::thread::{self, JoinHandle};

/// More would only wait for the painter.
const MOST_CORES: usize = 4;
/// Pictures differ much in size, so each core has a second in hand.
const JOBS_TO_A_CORE: usize = 2;

/// Each job is lent some `Tools`, which later ones use again.
pub struct Workers<Tools, T> {
    running: VecDeque<JoinHandle<(Tools, T)>>,
    most: usize,
}

impl<Tools: Default + Send + 'static, T: Send + 'static> Workers<Tools, T> {
    pub fn new() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_CORES);
        Self { running: VecDeque::new(), most: JOBS_TO_A_CORE * cores }
    }

    /// If it has to wait for the oldest job first, it returns what that has made.
    pub fn start(
        &mut self,
        job: impl FnOnce(&mut Tools) -> T + Send + 'static,
    ) -> io::Result<Option<T>> {
        let oldest = (self.running.len() == self.most).then(|| self.oldest()).flatten();
        let (tools, made) = oldest.unzip();
        self.running.push_back(thread::Builder::new().spawn(move || {
            let mut tools = tools.unwrap_or_default();
            let made = job(&mut tools);
            (tools, made)
        })?);
        Ok(made)
    }

    /// What the oldest job has made, unless none is left.
    pub fn finish_one(&mut self) -> Option<T> {
        self.oldest().map(|(_, made)| made)
    }

    fn oldest(&mut self) -> Option<(Tools, T)> {
        Some(
            self.running
                .pop_front()?
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        )
    }
}
