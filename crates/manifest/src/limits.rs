//! How much Skewlab takes. Each limit is above what Kubernetes itself supports, and each refusal says `limit`.

use crate::Diagnostic;

pub const NODES: usize = 10_000;
pub const PODS: usize = 300_000;
/// Pods that controllers make, beyond the pod slots of all the nodes that the cluster has or can launch.
pub const PODS_BEYOND_SLOTS: usize = 50_000;
/// Bytes of text in the page.
pub const PAGE_TEXT: u64 = 128 << 20;
/// Bytes of text out of a link.
pub const LINK_TEXT: u64 = 64 << 20;
/// Bytes of text on the command line, in all files together.
pub const COMMAND_LINE_TEXT: u64 = 1 << 30;
/// Bytes of a link. Past this, browsers and chat programs cut addresses off.
pub const LINK: usize = 1_000_000;
/// Lists and maps inside one another.
pub const NESTING: usize = 128;
/// How many times larger than a text its aliases may make it.
pub const ALIAS_GROWTH: usize = 10;
/// Templates that call one another, and bases, subcharts or applications inside one another.
pub const RENDER_DEPTH: usize = 100;
/// Actions and turns of a loop in the templates of one chart.
pub const RENDER_STEPS: u64 = 10_000_000;
/// Bytes that one rendering makes, or that an archive holds.
pub const RENDER_OUTPUT: usize = 64 << 20;
/// Turns of all the loops in one step, and the commands that `xargs` runs.
pub const SHELL_TURNS: usize = 10_000;
/// Loops, conditions and substitutions inside one another.
pub const SHELL_DEPTH: usize = 32;
/// Bytes in one pipe, in one command's words, in all variables, or in what a step prints.
pub const SHELL_TEXT: usize = 64 << 20;
/// Operations of one run of `jq` or `awk`.
pub const FILTER_STEPS: usize = 5_000_000;

/// Refuses a text that is longer than `limit`. Call it with a file's size, before reading the file.
pub fn check_text(bytes: u64, limit: u64) -> Result<(), Diagnostic> {
    if bytes <= limit {
        return Ok(());
    }
    let named = if limit >= 1 << 30 { format!("{} GiB", limit >> 30) } else { format!("{} MiB", limit >> 20) };
    Err(Diagnostic::error(format!("the text is {bytes} bytes long, past the limit of {named}"))
        .with_hint("Dump fewer namespaces, and leave out ConfigMaps, Secrets and custom resources."))
}
