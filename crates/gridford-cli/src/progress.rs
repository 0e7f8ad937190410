//! The progress bar. It is on stderr, only if that is a terminal, and only after a second.

use std::io::IsTerminal;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// A share is shown in this many steps.
const STEPS: u64 = 1000;

/// Whatever prints must first clear the bar, so it is known to the whole process.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// The bar shows for no longer than this lasts.
pub struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

impl Progress {
    pub fn start() -> Self {
        if !std::io::stderr().is_terminal() {
            return Self(None);
        }
        BAR.reset();
        let (alive, ended) = mpsc::channel();
        let ticker = thread::Builder::new().spawn(move || {
            let goes_on_for = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on_for(PATIENCE) {
                BAR.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on_for(TICK) {
                    BAR.tick();
                }
                BAR.finish_and_clear();
                BAR.set_draw_target(ProgressDrawTarget::hidden());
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
    }
}

fn restyle(template: &str) {
    BAR.set_style(ProgressStyle::with_template(template).expect("it is well formed").progress_chars("=> "));
}

/// Begins a stage, of which it is not known how far it has come.
pub fn stage(name: &'static str) {
    restyle("{spinner} {prefix} {elapsed}");
    BAR.set_prefix(name);
}

/// Shows how far the stage has come, from 0 to 1, with `detail` beside it. Any thread may call it.
pub fn share(share: f64, detail: &str) {
    restyle("{spinner} {prefix} [{bar:30}] {percent}% {elapsed} {msg}");
    BAR.set_length(STEPS);
    BAR.set_position((share * STEPS as f64) as u64);
    BAR.set_message(detail.to_owned());
}

/// Clears the bar while `print` runs.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    BAR.suspend(print)
}
