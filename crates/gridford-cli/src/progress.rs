//! The progress bar. It is on stderr, only if that is a terminal, and only after a second.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// A share is shown in this many steps.
const STEPS: u64 = 1000;

/// Whatever prints must first clear the bar, so it is known to the whole process.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The bar lasts as long as this.
pub struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

impl Progress {
    pub fn start() -> Self {
        if !std::io::stderr().is_terminal() {
            return Self(None);
        }
        *bar() = Some(ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()));
        let (alive, ended) = mpsc::channel();
        let ticker = thread::Builder::new().spawn(move || {
            let mut wait = PATIENCE;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                if let Some(bar) = &*bar() {
                    if wait == PATIENCE {
                        bar.set_draw_target(ProgressDrawTarget::stderr());
                    }
                    bar.tick();
                }
                wait = TICK;
            }
        });
        Self(ticker.ok().map(|ticker| (alive, ticker)))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((alive, ticker)) = self.0.take() {
            drop(alive);
            let _ = ticker.join();
        }
        bar().take().iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn show(template: &str, update: impl FnOnce(&ProgressBar)) {
    if let (Some(bar), Ok(style)) = (&*bar(), ProgressStyle::with_template(template)) {
        bar.set_style(style.progress_chars("=> "));
        update(bar);
    }
}

/// Begins a stage, of which it is not known how far it has come.
pub fn stage(name: &'static str) {
    show("{spinner} {prefix} {elapsed}", |bar| bar.set_prefix(name));
}

/// Shows how far the stage has come, from 0 to 1, with `detail` beside it. Any thread may call it.
pub fn share(share: f64, detail: &str) {
    show("{spinner} {prefix} [{bar:30}] {percent}% {elapsed} {msg}", |bar| {
        bar.set_length(STEPS);
        bar.set_position((share * STEPS as f64) as u64);
        bar.set_message(detail.to_owned());
    });
}

/// Clears the bar while `print` runs.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    match &*bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
