//! `terraform`, with providers that act on the simulated cloud and cluster.

mod providers;
mod run;
mod state;

use std::rc::Rc;

use skewlab_manifest::folder;
use skewlab_terraform::{Address, Error, Mode};

use crate::{
    ParseError,
    deploy::Workspace,
    flags::Args,
    session::{Failure, Session},
    verb::{Effect, Operands, Verb},
};

/// Flags that make no difference here.
const HARMLESS: &str = "--no-color --input --lock --lock-timeout= --compact-warnings";
const PLANNING: &str = "--var= --var-file= --target= --replace= --refresh --refresh-only --destroy";

pub(crate) const PROGRAM: Verb = Verb::new("terraform", "Plan and apply the scenario's .tf files")
    .single_dashes()
    .flags(&["--chdir=", HARMLESS])
    .subverbs(&[
        Verb::new("init", "Check that the files can be read. No other command needs it")
            .flags(&["--upgrade --reconfigure --backend --backend-config="])
            .runs(Effect::Reads, run::init),
        Verb::new("plan", "Show what apply would do")
            .flags(&[PLANNING, "--out="])
            .writes_with("out")
            .runs(Effect::Reads, run::plan),
        Verb::new("apply", "Make the cloud and the cluster match the configuration")
            .takes("[PLAN]", Operands::Other)
            .flags(&[PLANNING, "--auto-approve"])
            .runs(Effect::Changes, |args| run::apply(args, Mode::Normal)),
        Verb::new("destroy", "Destroy all that Terraform manages")
            .flags(&["--var= --var-file= --target= --refresh --auto-approve"])
            .runs(Effect::Changes, |args| run::apply(args, Mode::Destroy)),
        Verb::new("output", "Show the root module's outputs").runs(Effect::Reads, state::output),
        Verb::new("taint", "Have the next apply replace an instance")
            .takes("ADDRESS", Operands::Other)
            .runs(Effect::Changes, |args| state::taint(args, true)),
        Verb::new("untaint", "Keep an instance that is tainted")
            .takes("ADDRESS", Operands::Other)
            .runs(Effect::Changes, |args| state::taint(args, false)),
        Verb::new("state", "Read or change what Terraform remembers").subverbs(&[
            Verb::new("list", "List the resource instances")
                .takes("[ADDRESS...]", Operands::Other)
                .runs(Effect::Reads, state::list),
            Verb::new("show", "Show an instance's attributes")
                .takes("ADDRESS", Operands::Other)
                .runs(Effect::Reads, state::show),
            Verb::new("mv", "Give instances another address")
                .takes("SOURCE DESTINATION", Operands::Other)
                .runs(Effect::Changes, state::rename),
            Verb::new("rm", "Forget instances, and leave the objects as they are")
                .takes("ADDRESS...", Operands::Other)
                .runs(Effect::Changes, state::remove),
        ]),
    ]);

/// The root module's folder.
struct Root(String);

impl Root {
    fn of(args: &Args) -> Self {
        Self(folder::join("", args.value("chdir").unwrap_or_default()))
    }

    fn workspace(&self, session: &Session) -> Rc<Workspace> {
        session.tools.workspaces.get(&self.0).cloned().unwrap_or_default()
    }

    fn workspace_mut<'s>(&self, session: &'s mut Session) -> &'s mut Workspace {
        Rc::make_mut(session.tools.workspaces.entry(self.0.clone()).or_default())
    }
}

fn address(text: &str) -> Result<Address, ParseError> {
    let hint =
        r#"write it as `terraform state list` does, in single quotes if it has a key: 'aws_subnet.private["a"]'"#;
    text.parse().map_err(|why| ParseError::new(why).with_hint(hint))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.to_string().trim_end().to_owned())
    }
}
