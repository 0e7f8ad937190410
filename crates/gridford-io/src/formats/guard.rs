//! A library that panics on damaged data must not take the caller down.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::prelude::*;

/// Turns a panic of `decode` into an error, which `damaged` words. A want of memory is passed on.
pub(crate) fn catch_panic<T>(
    decode: impl FnOnce() -> Result<T>,
    damaged: fn(&str) -> ParseError,
) -> Result<T> {
    let caught = catch_unwind(AssertUnwindSafe(|| soft::catch(decode)));
    caught.map_or_else(|_| Err(damaged("its data cannot be decoded")), soft::resume)
}
