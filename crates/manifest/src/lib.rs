//! Scenario text: reading it into objects, editing it in place, and sharing it as a link.
