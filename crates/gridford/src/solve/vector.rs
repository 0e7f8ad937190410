//! Which vector instructions the solvers use.

use fearless_simd::Level;

/// The best that this processor has.
pub(super) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = forced::LEVEL.get() {
        return level;
    }
    Level::new()
}

#[cfg(test)]
pub(crate) mod forced {
    use std::cell::Cell;

    use fearless_simd::Level;

    thread_local!(pub(super) static LEVEL: Cell<Option<Level>> = const { Cell::new(None) });

    /// Runs `test` once with each level that this processor has.
    pub fn at_each_level(mut test: impl FnMut()) {
        let best = Level::new();
        let mut levels = vec![Level::baseline(), best];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].into_iter().flatten(),
        );
        for level in levels.drain(..) {
            LEVEL.set(Some(level));
            test();
        }
        LEVEL.set(None);
    }
}
