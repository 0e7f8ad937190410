//! Holds back Ctrl-C and its like while files are written, until their drafts are removed.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

pub struct HeldSignals {
    caught: Arc<AtomicUsize>,
    is_over: Arc<AtomicBool>,
}

impl HeldSignals {
    pub fn hold() -> Self {
        let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        // Without a handler, the write goes ahead all the same: only a draft is at stake.
        for signal in heeded() {
            let _ = flag::register_conditional_default(signal, is_over.clone());
            let _ = flag::register_usize(signal, caught.clone(), signal as usize);
        }
        // A limit on the size of files then fails the write, as a full disk does.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        Self { caught, is_over }
    }

    pub fn has_caught(&self) -> bool {
        self.caught.load(Ordering::SeqCst) != 0
    }

    /// A signal that was caught ends the process now.
    pub fn release(self) {
        self.is_over.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.caught.load(Ordering::SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// The signals that would end the process. One that the parent has it ignore, as `nohup` does, must get no handler.
fn heeded() -> Vec<c_int> {
    let mut signals = vec![SIGINT, SIGTERM];
    // Where it is not known, a hang-up is left alone: a draft is a lesser harm than a job that `nohup` fails to keep.
    if let Some(ignored) = ignored_mask() {
        #[cfg(unix)]
        signals.push(signal_hook::consts::SIGHUP);
        signals.retain(|signal| ignored & (1 << (signal - 1)) == 0);
    }
    signals
}

/// A bit for each signal that is ignored, from signal 1 up. Only Linux tells this to safe code.
fn ignored_mask() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
