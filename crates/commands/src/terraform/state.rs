//! The verbs that read or change the state, and touch no object.

use skewlab_terraform::{Address, Error, Instance, show_instance, show_outputs};

use super::{Root, address};
use crate::{
    ParseError,
    flags::Args,
    session::Failure,
    verb::{Parsed, action},
};

fn addresses(args: &Args) -> Result<Vec<Address>, ParseError> {
    args.operands.iter().map(|text| address(text)).collect()
}

fn nothing_matches() -> Failure {
    let detail = "No matching objects found. To view the available instances, use \"terraform state list\". Please modify \
                  the address to reference a specific instance.";
    Error::new("Invalid target address", detail).into()
}

pub(super) fn output(args: &Args) -> Parsed {
    args.exactly([])?;
    let root = Root::of(args);
    action(move |session| {
        let text = show_outputs(&root.workspace(session).state);
        session.print(if text.is_empty() { "Warning: No outputs found\n" } else { &text });
        Ok(())
    })
}

pub(super) fn list(args: &Args) -> Parsed {
    let (root, wanted) = (Root::of(args), addresses(args)?);
    action(move |session| {
        let workspace = root.workspace(session);
        let mut listed: Vec<_> = workspace.state.instances().iter().map(|each| &each.address).collect();
        listed.retain(|each| wanted.is_empty() || wanted.iter().any(|wanted| wanted.contains(each)));
        listed.dedup();
        listed.iter().for_each(|address| session.say(address));
        if listed.is_empty() && !wanted.is_empty() { Err(nothing_matches()) } else { Ok(()) }
    })
}

pub(super) fn show(args: &Args) -> Parsed {
    let (root, wanted) = (Root::of(args), address(&args.exactly(["ADDRESS"])?[0])?);
    action(move |session| {
        let text = show_instance(root.workspace(session).state.get(&wanted).ok_or_else(nothing_matches)?);
        session.print(&text);
        Ok(())
    })
}

pub(super) fn taint(args: &Args, tainted: bool) -> Parsed {
    let (root, wanted) = (Root::of(args), address(&args.exactly(["ADDRESS"])?[0])?);
    action(move |session| {
        let state = &mut root.workspace_mut(session).state;
        let mut instance: Instance = state.get(&wanted).ok_or_else(nothing_matches)?.clone();
        instance.tainted = tainted;
        state.put(instance);
        session.say(format!(
            "Resource instance {wanted} has been {}.",
            if tainted { "marked as tainted" } else { "successfully untainted" }
        ));
        Ok(())
    })
}

pub(super) fn rename(args: &Args) -> Parsed {
    let [from, to] = args.exactly(["SOURCE", "DESTINATION"])?;
    let (root, from, to) = (Root::of(args), address(&from)?, address(&to)?);
    if from.type_name() != to.type_name() {
        return Err(ParseError::new(format!("Cannot move {from} to {to}: resource types don't match")));
    }
    action(move |session| {
        let moves = root.workspace_mut(session).state.rename(&from, &to);
        if moves.is_empty() {
            return Err(Error::new(
                "Invalid state move request",
                format!("Either nothing is at {from}, or {to} is taken."),
            )
            .into());
        }
        session.say(format!("Move {:?} to {:?}\nSuccessfully moved 1 object(s).", from.to_string(), to.to_string()));
        Ok(())
    })
}

pub(super) fn remove(args: &Args) -> Parsed {
    let (root, wanted) = (Root::of(args), addresses(args)?);
    if wanted.is_empty() {
        return Err(ParseError::new("At least one address is required."));
    }
    action(move |session| {
        let state = &mut root.workspace_mut(session).state;
        let mut removed: Vec<_> =
            wanted.iter().flat_map(|address| state.remove(address)).map(|each| each.address).collect();
        removed.dedup();
        if removed.is_empty() {
            return Err(nothing_matches());
        }
        removed.iter().for_each(|address| session.say(format!("Removed {address}")));
        session.say(format!("Successfully removed {} resource instance(s).", removed.len()));
        Ok(())
    })
}
