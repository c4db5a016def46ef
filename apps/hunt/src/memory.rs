//! Refusing a table that would not fit, before it is allocated.

use std::fs;

use tacit_core::hunt::Rules;

use super::Error;

/// The most that a run holds at once: its table, and its policy twice while it is saved.
fn needed(rules: &Rules) -> u64 {
    4 * rules.table_len() as u64 + 2 * rules.policy_len() as u64
}

/// The memory that runs may share where the system does not say what is free.
const ASSUMED_BYTES: u64 = 4 << 30;

/// The number that follows `name` at the start of a line of one of Linux's status files.
fn status(path: &str, name: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
}

/// On Linux, free memory within any container's limit. The file cache counts as free.
fn available() -> Option<u64> {
    let left = |limit, usage, name| Some(status(limit, "")?.saturating_sub(status(usage, name)?));
    let figures = [
        status("/proc/meminfo", "MemAvailable:").map(|kib| kib * 1024),
        left("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon "),
        left(
            "/sys/fs/cgroup/memory/memory.limit_in_bytes",
            "/sys/fs/cgroup/memory/memory.stat",
            "total_rss ",
        ),
    ];
    figures.into_iter().flatten().min()
}

/// How many runs of `rules` fit in memory at once: at least one, or an error.
pub(super) fn runs_that_fit(rules: &Rules) -> Result<usize, Error> {
    fit(needed(rules), available())
}

fn fit(needed: u64, available: Option<u64>) -> Result<usize, Error> {
    if available.is_some_and(|bytes| bytes < needed) {
        return Err(Error::NoMemory { needed, available });
    }
    // A fifth is left for everything else.
    Ok((available.unwrap_or(ASSUMED_BYTES) / 5 * 4 / needed).max(1) as usize)
}

/// A table of zeroes, whose pages take memory only once they are written to.
pub(super) fn empty_table(rules: &Rules) -> Result<Vec<i32>, Error> {
    runs_that_fit(rules)?;
    // `vec!` aborts under a limit on address space, so the same room is asked for first.
    let refused = Vec::<i32>::new().try_reserve_exact(rules.table_len()).is_err();
    if refused {
        return Err(Error::NoMemory { needed: needed(rules), available: None });
    }
    Ok(vec![0; rules.table_len()])
}

/// A number of bytes as people read it: `100.6 KiB`.
pub fn readable_size(bytes: u64) -> String {
    match (bytes.max(1).ilog(1024) as usize).min(3) {
        0 => format!("{bytes} bytes"),
        power => {
            let unit = ["KiB", "MiB", "GiB"][power - 1];
            format!("{:.1} {unit}", bytes as f64 / 1024f64.powi(power as i32))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_limits_the_runs_and_a_refusal_gives_both_sizes() {
        assert_eq!(fit(1 << 30, Some(4 << 30)).unwrap(), 3);
        assert_eq!(fit(1 << 30, Some(1 << 30)).unwrap(), 1);
        assert_eq!(available().is_some(), cfg!(target_os = "linux"));
        let message = fit(3 << 29, Some(512 << 20)).unwrap_err().to_string();
        assert!(message.contains("1.5 GiB") && message.contains("512.0 MiB"), "{message}");
    }
}
