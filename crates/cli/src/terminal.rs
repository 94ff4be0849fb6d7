//! Keeps the input's text from driving the terminal. All that the command prints goes through here.

use std::fmt::Display;
use std::io::{self, Write};

use skewlab_manifest::Diagnostic;
use skewlab_sim::Cluster;

use crate::progress::Clearing;

/// Writes control characters as `\u001b`, which in JSON and YAML still stands for the same string.
pub struct Plain<W>(pub W);

/// Escape codes, and the marks that reorder a line.
fn drives_terminal(c: char) -> bool {
    c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl<W: Write> Write for Plain<W> {
    /// It is given whole strings, so no character is ever split between two calls.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // With no early end, the compiler tests many bytes at once.
        if bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n')) {
            return self.0.write(bytes);
        }
        let text = String::from_utf8_lossy(bytes);
        for (at, c) in text.char_indices() {
            // A diff keeps its file's line ends.
            if drives_terminal(c) && !text[at..].starts_with("\r\n") {
                write!(self.0, "\\u{:04x}", u32::from(c))?;
            } else {
                write!(self.0, "{c}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Prints a line on standard error.
pub fn tell(line: impl Display) {
    // There is nowhere left to report a failure.
    _ = writeln!(Plain(io::BufWriter::new(Clearing(io::stderr()))), "{line}");
}

pub fn report(diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(tell);
}

pub fn report_assumptions(cluster: &Cluster) {
    cluster.assumptions().for_each(|assumption| tell(format!("assumed: {}", assumption.phrase().english())));
}
