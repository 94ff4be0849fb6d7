//! `sleep`: lets virtual time pass.

use std::time::Duration;

use skewlab_api::duration;

use crate::{
    ParseError,
    flags::Args,
    verb::{Effect, Operands, Parsed, Verb, action},
};

pub(crate) const PROGRAM: Verb = Verb::new("sleep", "Let virtual time pass, so that timers fire")
    .takes("TIME... (such as 90, 45s, 10m or 1h30m)", Operands::Other)
    .runs(Effect::Changes, parse);

fn parse(args: &Args) -> Parsed {
    if args.operands.is_empty() {
        return Err(ParseError::new("sleep: missing operand"));
    }
    let mut total = Duration::ZERO;
    for word in &args.operands {
        let time = duration::parse(word).or_else(|| duration::parse(&format!("{word}s")));
        total += time.ok_or_else(|| ParseError::new(format!("sleep: invalid time interval '{word}'")))?;
    }
    action(move |session| {
        session.cluster.sleep(total);
        Ok(())
    })
}
