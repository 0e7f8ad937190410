//! Lets Ctrl-C stop a solve that runs without the GIL.

use std::sync::{Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Taking the GIL may mean waiting for another thread, so it is done no more often than this.
const INTERVAL: Duration = Duration::from_millis(100);

pub struct Signals {
    /// Python runs its handlers on one thread only.
    caller: ThreadId,
    last_look: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Default for Signals {
    fn default() -> Self {
        Self {
            caller: thread::current().id(),
            last_look: Mutex::new(Instant::now()),
            raised: OnceLock::new(),
        }
    }
}

impl Signals {
    /// Whether a signal's handler has raised an exception.
    pub fn have_raised(&self) -> bool {
        if self.raised.get().is_none()
            && thread::current().id() == self.caller
            && let Ok(mut last_look) = self.last_look.lock()
            && last_look.elapsed() >= INTERVAL
        {
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| error);
            }
            *last_look = Instant::now();
        }
        self.raised.get().is_some()
    }

    pub fn pass_on(&self, py: Python<'_>) -> PyResult<()> {
        self.raised.get().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}
