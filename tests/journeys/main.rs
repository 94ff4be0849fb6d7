//! Tests of the whole engine: scenario text in, cluster out.

mod dumps;
mod expectations;
mod explanations;
mod failures;
mod findings;
mod fixes;
mod invariants;
mod lab;
mod lessons;
mod limits;
mod memory;
mod odds;
mod outages;
mod recorded_decisions;
mod recorded_stories;
mod releases;
mod start;
mod storage;
mod user_reports;
mod write;
