//! Holds Ctrl-C back while files are written, until their drafts are removed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Runs `write`, which must give up soon after its argument turns true. The signal then ends the process.
pub fn held_back<T>(write: impl FnOnce(&dyn Fn() -> bool) -> T) -> T {
    let (caught, is_over) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
    // Without a handler, the write goes ahead all the same: only a draft is at stake.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_default(signal, is_over.clone());
        let _ = flag::register_usize(signal, caught.clone(), signal as usize);
    }
    // A limit on the size of files then fails the write, as a full disk does.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());

    let result = write(&|| caught.load(Ordering::SeqCst) != 0);
    is_over.store(true, Ordering::SeqCst);
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        let _ = crate::progress::aside(|| low_level::emulate_default_handler(signal as i32));
    }
    result
}
