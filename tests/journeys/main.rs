//! Tests of the whole engine: scenario text in, cluster out.

mod dumps;
mod explanations;
mod failures;
mod invariants;
mod lab;
mod memory;
mod odds;
mod outages;
mod recorded_decisions;
mod recorded_stories;
mod start;
mod storage;
mod user_reports;
mod write;
