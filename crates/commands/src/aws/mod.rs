//! `aws`: the calls of the AWS CLI that bear on nodes and disks.

mod ec2;
mod eks;
mod query;
mod shapes;
mod shorthand;

use serde_json::Value;
use skewlab_api::Timestamp;
use skewlab_sim::cloud::CloudError;

use self::query::Query;
use crate::{
    ParseError,
    flags::Args,
    session::{Failure, Session},
    to_json_text, to_yaml,
    verb::{Parsed, Verb, action},
};

// `--output` goes by a second name, because under its own it would be read as kubectl's.
pub(crate) const PROGRAM: Verb = Verb::new("aws", "Control the simulated cloud's node groups and disks")
    .flags(&["--region= --profile= --query= --output|--format=json,text,yaml --no-cli-pager"])
    .subverbs(&[eks::SERVICE, ec2::SERVICE]);

/// Ends a verb's parser with the API call that it makes. The answer is printed as `--query` and `--output` ask.
fn call(
    args: &Args,
    operation: &'static str,
    run: impl Fn(&mut Session) -> Result<Value, CloudError> + 'static,
) -> Parsed {
    let query = args.value("query").map(Query::parse).transpose()?;
    let format = args.value("format").unwrap_or("json").to_owned();
    action(move |session| {
        let answer = run(session).map_err(|CloudError { code, message, .. }| {
            Failure(format!("An error occurred ({code}) when calling the {operation} operation: {message}"))
        })?;
        if !answer.is_null() {
            let answer = query.as_ref().map_or_else(|| answer.clone(), |query| query.select(&answer));
            let text = match format.as_str() {
                "text" => query::to_text(&answer),
                "yaml" => to_yaml(&answer),
                _ => to_json_text(&answer),
            };
            if !text.is_empty() {
                session.say(text.trim_end_matches('\n'));
            }
        }
        Ok(())
    })
}

/// The AWS CLI lets a flag take several words. Flags here take one, so the others arrive as operands, and each flag
/// claims those of its own form.
struct Words<'a> {
    args: &'a Args,
    unclaimed: Vec<&'a str>,
}

impl<'a> Words<'a> {
    fn of(args: &'a Args) -> Self {
        Self { args, unclaimed: args.operands.iter().map(String::as_str).collect() }
    }

    fn claim(&mut self, flag: &'static str, is_own: fn(&str) -> bool) -> Vec<String> {
        let Some(first) = self.args.value(flag) else { return Vec::new() };
        let more = self.unclaimed.extract_if(.., |word| is_own(word));
        [first].into_iter().chain(more).map(str::to_owned).collect()
    }

    fn finish(self) -> Result<(), ParseError> {
        match self.unclaimed[..] {
            [] => Ok(()),
            _ => Err(ParseError::new(format!("Unknown options: {}", self.unclaimed.join(", ")))),
        }
    }
}

fn required<'a>(args: &'a Args, flag: &'static str) -> Result<&'a str, ParseError> {
    let missing = || ParseError::new(format!("the following arguments are required: --{flag}"));
    args.value(flag).filter(|value| !value.is_empty()).ok_or_else(missing)
}

fn time(moment: Timestamp) -> String {
    moment.to_string().replace('Z', "+00:00")
}
