//! The engine as the page's Web Worker runs it.
