//! Hands the user a file.

use crate::message_of;
use eulerscope_types::MadeFile;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, Url};

/// The browser may ask where to save before it reads the address.
const ADDRESS_KEPT: Duration = Duration::from_secs(300);

/// The files that an engine wrote.
pub fn made(files: &[MadeFile], media_type: &str) -> Result<(), String> {
    files.iter().try_for_each(|file| bytes(&file.name, media_type, &file.bytes)).map_err(not_saved)
}

pub fn not_saved(error: JsValue) -> String {
    format!("Not saved: {}", message_of(&error))
}

pub fn bytes(name: &str, media_type: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    blob(name, &Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)?)
}

pub fn blob(name: &str, blob: &Blob) -> Result<(), JsValue> {
    let address = Url::create_object_url_with_blob(blob)?;
    let link: web_sys::HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(Url::revoke_object_url(&address)), ADDRESS_KEPT);
    Ok(())
}
