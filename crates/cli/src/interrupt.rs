//! Ctrl+C. It ends a command at once, unless that has asked for the time to print what it has.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use signal_hook::{consts::SIGINT, flag, low_level};

static IS_ASKED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on the first Ctrl+C is only noted. A second ends the command.
pub fn defer() {
    IS_ASKED.get_or_init(|| {
        let is_asked = Arc::<AtomicBool>::default();
        // If the system refuses, the first ends it.
        _ = flag::register_conditional_default(SIGINT, is_asked.clone())
            .and_then(|_| flag::register(SIGINT, is_asked.clone()));
        is_asked
    });
}

pub fn is_asked() -> bool {
    IS_ASKED.get().is_some_and(|is_asked| is_asked.load(Ordering::Relaxed))
}

/// Ends the process as a deferred Ctrl+C would have, so that a shell's loop around it stops too.
pub fn obey() {
    if is_asked() {
        _ = low_level::emulate_default_handler(SIGINT);
    }
}
