//! How much more memory this process may take.
//!
//! `sysinfo` tells of the machine and the control group. It does not know `ulimit`, so that is read here.

use std::fs::File;
use std::io::Read;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Free {
    pub bytes: u64,
    /// What sets the bound, in words that follow "free".
    pub bound: &'static str,
}

/// When the system was last asked, and the bytes that were free.
#[derive(Clone, Copy)]
struct Measurement(Instant, u64);

impl Measurement {
    /// Asking takes 0.2 ms, which a loop of middling solves would feel. Larger needs are always asked about.
    fn vouches_for(self, bytes: u64, now: Instant) -> bool {
        bytes <= (self.1 / 16).min(64 << 20) && now - self.0 < Duration::from_secs(1)
    }
}

/// It is never waited for, since a forked process may find it locked for good.
static LAST_MEASUREMENT: Mutex<Option<Measurement>> = Mutex::new(None);

/// It is known on Linux only. Other systems make swap as they need it, so what they call free is no bound.
pub(crate) fn free_memory() -> Option<Free> {
    let free = cfg!(target_os = "linux").then(measure).flatten();
    if let Ok(mut last) = LAST_MEASUREMENT.try_lock() {
        *last = free.map(|free| Measurement(Instant::now(), free.bytes));
    }
    free
}

/// Whether far more than `bytes` was free a moment ago.
pub(crate) fn was_plenty_for(bytes: u64) -> bool {
    LAST_MEASUREMENT
        .try_lock()
        .is_ok_and(|last| last.is_some_and(|last| last.vouches_for(bytes, Instant::now())))
}

/// What `ulimit -v` and `ulimit -d` leave. They count memory that is only set aside, too.
pub(crate) fn free_address_space() -> Option<u64> {
    left_by_ulimit(&text_of("/proc/self/limits"), || text_of("/proc/self/status"))
}

fn measure() -> Option<Free> {
    let (mut system, pid) = (sysinfo::System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    // Without `/proc`, all its numbers are 0.
    let machine = (system.total_memory() > 0).then(|| system.available_memory() + system.free_swap());
    least(machine, system.process(pid).and_then(sysinfo::Process::cgroup_limits), free_address_space())
}

fn least(machine: Option<u64>, group: Option<CGroupLimits>, address_space: Option<u64>) -> Option<Free> {
    let bounds = [
        (machine, "on this machine"),
        // A group's own count of what is free leaves out its file cache, though that gives way.
        (group.map(|group| group.total_memory.saturating_sub(group.rss)), "under this container's limit"),
        (address_space, "under this process's limit"),
    ];
    bounds.into_iter().filter_map(|(bytes, bound)| Some(Free { bytes: bytes?, bound })).min()
}

fn left_by_ulimit(limits: &str, status: impl Fn() -> String) -> Option<u64> {
    let left = |(limit, used)| {
        Some(number_after(limits, limit)?.saturating_sub(number_after(&status(), used)? * 1024))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")].into_iter().filter_map(left).min()
}

fn text_of(path: &str) -> String {
    // These files claim to be empty, so with no room given they are read a few bytes at a time.
    let mut text = String::with_capacity(4096);
    let read = File::open(path).and_then(|mut file| file.read_to_string(&mut text));
    read.map(|_| text).unwrap_or_default()
}

/// `None` also for `unlimited`.
fn number_after(table: &str, key: &str) -> Option<u64> {
    table.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(group: Option<CGroupLimits>, address_space: Option<u64>) -> (u64, &'static str) {
        let free = least(Some(100_000), group, address_space).unwrap();
        (free.bytes, free.bound)
    }

    #[test]
    fn a_reading_vouches_only_soon_after_and_for_a_small_need() {
        let (then, megabyte) = (Instant::now(), 1 << 20);
        let vouches = |free: u64, need: u64, milliseconds| {
            Measurement(then, free * megabyte)
                .vouches_for(need * megabyte, then + Duration::from_millis(milliseconds))
        };
        assert!(vouches(1024, 64, 999));
        assert!(!vouches(1023, 64, 0) && !vouches(1 << 20, 65, 0) && !vouches(1024, 64, 1000));
    }

    #[test]
    fn with_no_limit_the_machine_counts() {
        assert_eq!(free_with(None, None), (100_000, "on this machine"));
    }

    #[test]
    fn a_group_binds_and_its_file_cache_gives_way() {
        let group = CGroupLimits { total_memory: 5000, free_memory: 1000, free_swap: 0, rss: 1000 };
        assert_eq!(free_with(Some(group), None), (4000, "under this container's limit"));
    }

    #[test]
    fn a_limit_on_the_address_space_counts() {
        let limits = "Max data size  unlimited  unlimited  bytes\nMax address space  9000  9999  bytes\n";
        let left = left_by_ulimit(limits, || "VmSize:\t  2 kB\nVmData:\t  1 kB\n".into());
        assert_eq!(free_with(None, left), (6952, "under this process's limit"));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn linux_tells_what_is_free() {
        assert!(free_memory().is_some_and(|free| free.bytes > 0));
    }
}
