//! `sleep`: lets virtual time pass.

use std::time::Duration;

use skewlab_api::{Timestamp, duration};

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
        let time = duration::of_sleep(word);
        let time = time.ok_or_else(|| ParseError::new(format!("sleep: invalid time interval '{word}'")))?;
        total = total.saturating_add(time);
    }
    if total > duration::LONGEST {
        return Err(ParseError::new(format!("sleep: the time {}", duration::PAST_THE_LIMIT))
            .with_hint("sleep until the timer that you wait for, such as 10m or 30d"));
    }
    action(move |session| {
        if session.cluster.now() + total > Timestamp::LAST {
            session.cluster.halt("sleep: the clock would pass its limit, the end of the year 9999".into());
        } else {
            session.cluster.sleep(total);
        }
        Ok(())
    })
}
