//! Refusing a table that would not fit, before it is allocated.

use sysinfo::System;
use tacit_core::hunt::Rules;

use super::Error;

/// The most that a run holds at once: its table, and its policy twice while it is saved.
fn needed(rules: &Rules) -> u64 {
    4 * rules.table_len() as u64 + 2 * rules.policy_len() as u64
}

/// Free memory within any container's limit, if the system says.
fn available() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // A container's own figure for free memory counts the file cache as used.
    let allowed =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(allowed.unwrap_or(u64::MAX))).filter(|&bytes| bytes > 0)
}

/// How many runs of `rules` fit in memory at once: at least one, or an error.
pub(super) fn runs_that_fit(rules: &Rules) -> Result<usize, Error> {
    fit(needed(rules), available())
}

fn fit(needed: u64, available: Option<u64>) -> Result<usize, Error> {
    match available {
        Some(bytes) if bytes < needed => Err(Error::NoMemory { needed, available }),
        // A fifth is left for everything else.
        Some(bytes) => Ok((bytes / 5 * 4 / needed).max(1) as usize),
        None => Ok(1),
    }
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
        let message = fit(3 << 29, Some(512 << 20)).unwrap_err().to_string();
        assert!(message.contains("1.5 GiB") && message.contains("512.0 MiB"), "{message}");
    }
}
