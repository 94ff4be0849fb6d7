//! Words phrases in English, for the command line, the npm package and tests.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::{Arg, Phrase};

thread_local! {
    static ENGLISH: FluentBundle<FluentResource> = {
        let source = include_str!(concat!(env!("OUT_DIR"), "/en.ftl")).to_owned();
        let mut bundle = FluentBundle::new(vec!["en".parse().expect("a language tag")]);
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(FluentResource::try_new(source).expect("the English messages parse"));
        bundle
    };
}

impl Phrase {
    pub fn english(&self) -> String {
        let args: FluentArgs = self.args.iter().map(|(name, arg)| (name.as_ref(), value(arg))).collect();
        ENGLISH.with(|bundle| {
            let pattern = bundle.get_message(&self.id).and_then(|message| message.value());
            let mut errors = Vec::new();
            let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned());
            debug_assert!(text.is_some() && errors.is_empty(), "{self:?} does not fit its message: {errors:?}");
            text.unwrap_or_else(|| self.id.to_string())
        })
    }
}

fn value(arg: &Arg) -> FluentValue<'static> {
    match arg {
        Arg::Number(number) => number.into(),
        _ => text(arg).into(),
    }
}

fn text(arg: &Arg) -> String {
    match arg {
        Arg::Text(text) => text.clone(),
        Arg::Number(number) => number.to_string(),
        Arg::Phrase(phrase) => phrase.english(),
        Arg::List(items) => match items.iter().map(text).collect::<Vec<_>>().as_slice() {
            [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
            few => few.concat(),
        },
    }
}
