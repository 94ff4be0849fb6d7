//! Runs chores at once. Each has stretches that use one core or none, such as a download or the linker's work.

use std::thread;

use anyhow::{Result, anyhow};
use xshell::Shell;

pub type Job<'j> = &'j (dyn Fn(&Shell) -> Result<()> + Sync);

/// Waits for them all, and gives the first failure.
pub fn side_by_side(sh: &Shell, jobs: &[Job]) -> Result<()> {
    thread::scope(|scope| {
        let mut started = Vec::new();
        for job in jobs {
            let sh = sh.clone();
            started.push(scope.spawn(move || job(&sh)));
        }
        started.into_iter().try_for_each(|job| job.join().map_err(|_| anyhow!("a chore panicked"))?)
    })
}
