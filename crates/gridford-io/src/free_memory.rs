//! How much more memory this process may take, as Linux tells it. Elsewhere the files are absent, and it is unknown.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const KIB: u64 = 1024;
/// Version 1 of control groups writes "no limit" as a number just under 2⁶³. Such a group's statistics, which are
/// slow to read, do not matter.
const NO_LIMIT: u64 = 1 << 62;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Free {
    pub bytes: u64,
    /// What sets the bound, in words that follow "free".
    pub bound: &'static str,
}

/// The files of one version of control groups.
struct Version {
    /// As `/proc/self/cgroup` names it.
    controller: &'static str,
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The keys in `memory.stat` of the file cache, which counts as used but gives way.
    cache: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "memory",
        mount: "sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cache: ["total_active_file", "total_inactive_file"],
    },
    Version {
        controller: "",
        mount: "sys/fs/cgroup",
        limit: "memory.max",
        usage: "memory.current",
        cache: ["active_file", "inactive_file"],
    },
];

/// When the system was last asked, and the bytes that were free.
#[derive(Clone, Copy)]
struct Reading(Instant, u64);

impl Reading {
    /// Asking takes 0.2 ms, which a loop of middling solves would feel. Larger needs are always asked about.
    fn vouches_for(self, bytes: u64, now: Instant) -> bool {
        bytes <= (self.1 / 16).min(64 << 20) && now - self.0 < Duration::from_secs(1)
    }
}

/// It is never waited for, since a forked process may find it locked for good.
static LAST_READING: Mutex<Option<Reading>> = Mutex::new(None);

pub(crate) fn free_memory() -> Option<Free> {
    let free = free_below(Path::new("/"));
    if let Ok(mut last) = LAST_READING.try_lock() {
        *last = free.map(|free| Reading(Instant::now(), free.bytes));
    }
    free
}

/// Whether far more than `bytes` was free a moment ago.
pub(crate) fn was_plenty_for(bytes: u64) -> bool {
    LAST_READING.try_lock().is_ok_and(|last| last.is_some_and(|last| last.vouches_for(bytes, Instant::now())))
}

/// What `ulimit -v` and `ulimit -d` leave. They count memory that is only set aside, too.
pub(crate) fn free_address_space() -> Option<u64> {
    of_process(Path::new("/"))
}

fn free_below(root: &Path) -> Option<Free> {
    let bounds = [
        (of_machine(root), "on this machine"),
        (of_groups(root), "under this container's limit"),
        (of_process(root), "under this process's limit"),
    ];
    bounds.into_iter().filter_map(|(bytes, bound)| Some(Free { bytes: bytes?, bound })).min()
}

fn of_machine(root: &Path) -> Option<u64> {
    let table = text_of(root, "proc/meminfo");
    Some((number_after(&table, "MemAvailable:")? + number_after(&table, "SwapFree:").unwrap_or(0)) * KIB)
}

fn of_process(root: &Path) -> Option<u64> {
    let limits = text_of(root, "proc/self/limits");
    let left = |(limit, used)| {
        let limit = number_after(&limits, limit)?;
        Some(limit.saturating_sub(number_after(&text_of(root, "proc/self/status"), used)? * KIB))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")].into_iter().filter_map(left).min()
}

/// Every group above this process's own binds it too. A container may see only the topmost, which is then its own.
fn of_groups(root: &Path) -> Option<u64> {
    let of_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let version =
            VERSIONS.iter().find(|version| controllers.split(',').any(|c| c == version.controller))?;
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| of_group(&root.join(version.mount).join(group), version)).min()
    };
    text_of(root, "proc/self/cgroup").lines().filter_map(of_line).min()
}

fn of_group(folder: &Path, version: &Version) -> Option<u64> {
    let number_in = |file| number_after(&text_of(folder, file), "");
    let limit = number_in(version.limit).filter(|&limit| limit < NO_LIMIT)?;
    let statistics = text_of(folder, "memory.stat");
    let cache = version.cache.iter().filter_map(|key| number_after(&statistics, key)).sum();
    Some(limit.saturating_sub(number_in(version.usage).unwrap_or(0).saturating_sub(cache)))
}

fn text_of(folder: &Path, file: &str) -> String {
    // These files claim to be empty, so with no room given they are read a few bytes at a time.
    let mut text = String::with_capacity(4096);
    let read = File::open(folder.join(file)).and_then(|mut file| file.read_to_string(&mut text));
    read.map(|_| text).unwrap_or_default()
}

/// `None` also for `max` and `unlimited`.
fn number_after(table: &str, key: &str) -> Option<u64> {
    table.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn free_with(files: &[(&str, &str)]) -> (u64, &'static str) {
        let root = tempfile::tempdir().unwrap();
        let machine = ("proc/meminfo", "MemFree: 1 kB\nMemAvailable:   90 kB\nSwapFree:  10 kB\n");
        for (path, text) in files.iter().chain([&machine]) {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let free = free_below(root.path()).unwrap();
        (free.bytes, free.bound)
    }

    #[test]
    fn a_reading_vouches_only_soon_after_and_for_a_small_need() {
        let (then, megabyte) = (Instant::now(), 1 << 20);
        let vouches = |free: u64, need: u64, milliseconds| {
            Reading(then, free * megabyte)
                .vouches_for(need * megabyte, then + Duration::from_millis(milliseconds))
        };
        assert!(vouches(1024, 64, 999));
        assert!(!vouches(1023, 64, 0) && !vouches(1 << 20, 65, 0) && !vouches(1024, 64, 1000));
    }

    #[test]
    fn with_no_limit_the_machine_and_its_swap_count() {
        let files = [("proc/self/cgroup", "0::/\n"), ("sys/fs/cgroup/memory.max", "max\n")];
        assert_eq!(free_with(&files), (102_400, "on this machine"));
    }

    #[test]
    fn a_parent_group_binds_and_its_file_cache_gives_way() {
        let files = [
            ("proc/self/cgroup", "0::/pod/job\n"),
            ("sys/fs/cgroup/pod/job/memory.max", "max\n"),
            ("sys/fs/cgroup/pod/memory.max", "5000\n"),
            ("sys/fs/cgroup/pod/memory.current", "4000\n"),
            ("sys/fs/cgroup/pod/memory.stat", "anon 1000\ninactive_file 2000\nactive_file 1000\n"),
        ];
        assert_eq!(free_with(&files), (4000, "under this container's limit"));
    }

    #[test]
    fn a_container_of_version_1_finds_its_limit_at_the_top() {
        let files = [
            ("proc/self/cgroup", "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n0::/\n"),
            ("sys/fs/cgroup/memory/docker/memory.limit_in_bytes", "9223372036854771712\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "3000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "inactive_file 7\ntotal_inactive_file 500\n"),
        ];
        assert_eq!(free_with(&files), (2500, "under this container's limit"));
    }

    #[test]
    fn a_limit_on_the_address_space_counts() {
        let files = [
            (
                "proc/self/limits",
                "Max data size  unlimited  unlimited  bytes\nMax address space  9000  9999  bytes\n",
            ),
            ("proc/self/status", "VmSize:\t  2 kB\nVmData:\t  1 kB\n"),
        ];
        assert_eq!(free_with(&files), (6952, "under this process's limit"));
    }
}
