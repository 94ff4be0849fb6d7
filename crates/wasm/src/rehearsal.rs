//! Lets the site's build play a visitor in JSON, to learn what belongs in the engine's first download. See
//! `web/build/split`. It is not shipped.

use serde_json::to_string;
use skewlab_view::{Change, Link, Loaded, Request, decode, encode};
use wasm_bindgen::prelude::*;

/// The bytes that the page would send.
#[wasm_bindgen]
pub fn rehearse_request(json: &str) -> Result<Vec<u8>, JsError> {
    Ok(encode(&serde_json::from_str::<Request>(json)?))
}

/// What a visitor goes on from: a text's board, an action's splice or a link's fragment. Any other reply is `null`.
#[wasm_bindgen]
pub fn rehearse_reply(request: &[u8], reply: &[u8]) -> Result<String, JsError> {
    let board = |loaded: Option<Loaded>| to_string(&loaded.and_then(|loaded| Some(loaded.played?.1)));
    Ok(match decode::<Request>(request) {
        Some(Request::Load(_)) => board(decode(reply))?,
        Some(Request::Edit(_)) => board(decode::<Option<Loaded>>(reply).flatten())?,
        Some(Request::Act { .. }) => match decode::<Result<Change, ()>>(reply) {
            Some(Ok(change)) => to_string(&change.splice)?,
            _ => "null".into(),
        },
        Some(Request::Link(_)) => match decode::<Option<Link>>(reply) {
            Some(Some(Link::Ready { fragment, .. })) => to_string(&fragment)?,
            _ => "null".into(),
        },
        _ => "null".into(),
    })
}
