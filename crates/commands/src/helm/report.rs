//! `helm list`, `helm status` and `helm history`.

use skewlab_api::{Key, Timestamp, sorting::Sort};

use super::failure;
use crate::{
    deploy::Revision,
    flags::Args,
    session::{Outcome, Session},
    verb::{Parsed, action},
};

/// `Thu Jan  1 00:02:00 2026`
fn clock(time: Timestamp) -> String {
    let time = time.date_time();
    let (weekday, month, (hour, minute, second)) =
        (time.weekday().to_string(), time.month().to_string(), time.to_hms());
    format!("{weekday:.3} {month:.3} {:>2} {hour:02}:{minute:02}:{second:02} {}", time.day(), time.year())
}

/// Helm pads each column, and then separates them with tabs.
fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        Vec::from_iter(row.iter().zip(widths).map(|(cell, width)| format!("{cell:<width$}"))).join("\t")
    };
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

fn revisions(session: &Session, name: &str) -> Outcome<Vec<Revision>> {
    let release = session.tools.releases.get(&Key::new(session.namespace(), name));
    release.map(|release| release.revisions.clone()).ok_or_else(|| failure("release: not found"))
}

pub(super) fn list(args: &Args) -> Parsed {
    args.exactly([])?;
    let (is_everywhere, is_short) = (args.is_on("all-namespaces"), args.is_on("short"));
    action(move |session| {
        let releases =
            session.tools.releases().filter(|(key, _)| is_everywhere || key.namespace == session.namespace());
        let rows = releases.filter_map(|(key, release)| {
            let Revision { chart, version, app_version, status, time, .. } = release.revisions.last()?;
            let updated = time.to_string().replace('T', " ").replace('Z', " +0000 UTC");
            let (name, namespace, number) =
                (key.name.to_string(), key.namespace.to_string(), release.revisions.len().to_string());
            Some([
                name,
                namespace,
                number,
                updated,
                status.to_string(),
                format!("{chart}-{version}"),
                app_version.clone(),
            ])
        });
        let mut rows: Vec<_> = rows.collect();
        rows.order();
        session.print(&match is_short {
            true => rows.into_iter().map(|[name, ..]| name + "\n").collect(),
            false => {
                table(["NAME", "NAMESPACE", "REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION"], rows.into_iter())
            }
        });
        Ok(())
    })
}

pub(super) fn status(args: &Args) -> Parsed {
    let [name] = args.exactly(["NAME"])?;
    action(move |session| print_status(session, &name, true))
}

pub(super) fn print_status(session: &mut Session, name: &str, with_notes: bool) -> Outcome {
    let revisions = revisions(session, name)?;
    if let Some(Revision { status, time, description, notes, .. }) = revisions.last() {
        let (time, namespace, number) = (clock(*time), session.namespace(), revisions.len());
        session.say(format!("NAME: {name}\nLAST DEPLOYED: {time}\nNAMESPACE: {namespace}\nSTATUS: {status}"));
        session.say(format!("REVISION: {number}\nDESCRIPTION: {description}\nTEST SUITE: None"));
        if with_notes && !notes.trim().is_empty() {
            session.say(format!("NOTES:\n{}", notes.trim()));
        }
    }
    Ok(())
}

pub(super) fn history(args: &Args) -> Parsed {
    let [name] = args.exactly(["NAME"])?;
    action(move |session| {
        let rows = revisions(session, &name)?.into_iter().zip(1..).map(|(each, number): (_, usize)| {
            let chart = format!("{}-{}", each.chart, each.version);
            [
                number.to_string(),
                clock(each.time),
                each.status.to_string(),
                chart,
                each.app_version,
                each.description.replace('\n', " "),
            ]
        });
        session.print(&table(["REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION", "DESCRIPTION"], rows));
        Ok(())
    })
}
