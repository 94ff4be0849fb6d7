//! Reads questions and challenges.

use serde_json::Value;
use skewlab_api::FieldPath;

use super::Fields;
use crate::{Challenge, Goal, Question};

impl Fields<'_, '_, '_> {
    pub(super) fn question(&mut self, path: &FieldPath) -> Option<Question> {
        const FIELDS: &[&str] = &["text", "choices", "answer"];
        self.only(path, FIELDS).then(|| self.require(path, FIELDS))?;
        let (text, choices) = (self.text(&path.at("text")), self.texts(&path.at("choices"), "choice"));
        let answer = self.typed(&path.at("answer"), Value::as_u64, "the right choice's number, from 1")?;
        let count = self.value(&path.at("choices")).as_array()?.len();
        if count == 1 {
            self.refuse(&path.at("choices"), "has only one choice", "A question needs two or more.");
        }
        let Some(answer) = usize::try_from(answer).ok().filter(|answer| (1..=count).contains(answer)) else {
            self.refuse(&path.at("answer"), "names no choice", &format!("The choices count from 1 to {count}."));
            return None;
        };
        Some(Question { text: text?, choices, answer: answer - 1 })
    }

    pub(super) fn challenge(&mut self, path: &FieldPath) -> Option<Challenge> {
        let is_written = self.only(path, &["task", "goals", "hints", "solution", "why"]);
        is_written.then(|| self.require(path, &["task", "goals", "solution"]))?;
        Some(Challenge {
            goals: self.items(&path.at("goals"), "goal").iter().filter_map(|goal| self.goal(goal)).collect(),
            hints: self.texts(&path.at("hints"), "hint"),
            solution: self.lines(&path.at("solution")),
            why: self.text(&path.at("why")),
            span: self.span(path),
            task: self.text(&path.at("task"))?,
        })
    }

    fn goal(&mut self, path: &FieldPath) -> Option<Goal> {
        if self.only(path, &["text", "after", "expect"]) || self.value(path).is_null() {
            self.require(path, &["text", "expect"]);
        }
        let after = self.lines(&path.at("after"));
        let expect = self.expectations(&path.at("expect"), !after.is_empty());
        Some(Goal { text: self.text(&path.at("text"))?, after, expect, span: self.span(path) })
    }
}
