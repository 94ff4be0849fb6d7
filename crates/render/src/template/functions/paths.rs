//! Sprig's functions for paths and URLs.

use percent_encoding::{percent_decode_str, percent_encode_byte};
use skewlab_manifest::folder::join;

use super::Flow::Derives;
use super::Parameter::{Dict, Str};
use super::{Function, error, function};
use crate::template::bytes::to_bytes;
use crate::template::{Map, Outcome, Value, from_bytes};

pub(super) const FUNCTIONS: &[Function] = &[
    function("base osBase", &[Str], Derives, |_, a| match a.str(0).trim_end_matches('/').rsplit('/').next() {
        Some("") | None => Ok(clean(a.str(0)).into()),
        Some(name) => Ok(name.into()),
    }),
    function("dir osDir", &[Str], Derives, |_, a| Ok(clean(a.str(0).trim_end_matches(|c| c != '/')).into())),
    function("clean osClean", &[Str], Derives, |_, a| Ok(clean(a.str(0)).into())),
    function("ext osExt", &[Str], Derives, |_, a| {
        let extension = a.str(0).rfind(['.', '/']).map(|at| &a.str(0)[at..]);
        Ok(extension.filter(|extension| extension.starts_with('.')).unwrap_or_default().into())
    }),
    function("isAbs osIsAbs", &[Str], Derives, |_, a| Ok(a.str(0).starts_with('/').into())),
    function("urlParse", &[Str], Derives, |_, a| parse_url(a.str(0))),
    function("urlJoin", &[Dict], Derives, |_, a| Ok(join_url(&a.map(0)).into())),
];

fn clean(path: &str) -> String {
    let relative = join("", path);
    if path.starts_with('/') {
        return format!("/{}", Vec::from_iter(relative.split('/').skip_while(|part| *part == "..")).join("/"));
    }
    if relative.is_empty() { ".".into() } else { relative }
}

/// Percent-encodes all but letters, digits, `-_.~` and the characters in `kept`.
pub(super) fn escape(text: &str, kept: &str) -> String {
    let mut out = String::new();
    for byte in to_bytes(text).iter().copied() {
        if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) || kept.as_bytes().contains(&byte) {
            out.push(byte.into());
        } else {
            out += percent_encode_byte(byte);
        }
    }
    out
}

fn unescape(text: &str) -> String {
    from_bytes(&Vec::from_iter(percent_decode_str(text))).into()
}

fn user(written: &str) -> String {
    Vec::from_iter(written.splitn(2, ':').map(|part| escape(&unescape(part), "$&+,;="))).join(":")
}

/// Follows Go's `url.Parse`, which unlike a browser's takes a relative address and changes nothing.
fn parse_url(url: &str) -> Outcome<Value> {
    let refuse = |why: &str| error(format!("unable to parse url: parse {url:?}: {why}"));
    let (rest, fragment) = url.split_once('#').unwrap_or((url, ""));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let is_scheme = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    let (scheme, rest) = rest.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", rest));
    let (opaque, rest) = if scheme.is_empty() || rest.starts_with('/') { ("", rest) } else { (rest, "") };
    let after_slashes = rest.strip_prefix("//").filter(|after| !scheme.is_empty() || !after.starts_with('/'));
    let (authority, path) =
        after_slashes.map_or(("", rest), |after| after.split_at(after.find('/').unwrap_or(after.len())));
    let (userinfo, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (hostname, port) = host.rsplit_once(':').filter(|_| !host.ends_with(']')).unwrap_or((host, ""));

    if url.contains(|c: char| c.is_ascii_control()) {
        return refuse("net/url: invalid control character in URL");
    } else if url.starts_with(':') {
        return refuse("missing protocol scheme");
    } else if rest.split('/').next().is_some_and(|first| first.contains(':')) {
        return refuse("first path segment in URL cannot contain colon");
    } else if !port.bytes().all(|byte| byte.is_ascii_digit()) {
        return refuse(&format!("invalid port \":{port}\" after host"));
    } else if let Some(c) = host.matches([' ', '{', '}', '|', '\\', '^', '`']).next() {
        return refuse(&format!("invalid character {c:?} in host name"));
    }
    let parts = [
        ("scheme", scheme.to_ascii_lowercase()),
        ("host", host.into()),
        ("hostname", hostname.trim_matches(['[', ']']).into()),
        ("path", unescape(path)),
        ("query", query.into()),
        ("opaque", opaque.into()),
        ("fragment", unescape(fragment)),
        ("userinfo", user(userinfo)),
    ];
    Ok(Map::from_iter(parts).into())
}

fn join_url(parts: &Map) -> String {
    let [scheme, opaque, userinfo, host, path, query, fragment] =
        ["scheme", "opaque", "userinfo", "host", "path", "query", "fragment"]
            .map(|key| parts.get(key).unwrap_or_default().as_str().unwrap_or_default().to_owned());
    let around = |before: &str, part: &str, after: &str| {
        if part.is_empty() { String::new() } else { [before, part, after].concat() }
    };
    let mut url = around("", &scheme, ":") + &opaque;
    if opaque.is_empty() {
        let authority = around("", &user(&userinfo), "@") + &escape(&host, "!$&'()*+,;=:[]<>\"");
        if !authority.is_empty() || !(scheme.is_empty() || path.is_empty()) {
            url = url + "//" + &authority;
        }
        url +=
            &around(if host.is_empty() || path.starts_with('/') { "" } else { "/" }, &escape(&path, "$&+,/:;=@"), "");
    }
    url + &around("?", &query, "") + &around("#", &escape(&fragment, "$&+,/:;=?@!()*"), "")
}
