//! Files from a picker, a drop, the site, the web or an engine. Nothing is read here: a `File` is only a handle.

use crate::link::Origin;
use crate::message_of;
use eulerscope_types::MadeFile;
use futures::future::try_join_all;
use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    ReferrerPolicy, RequestCredentials, RequestInit, Response, Url,
};

#[derive(Clone)]
pub struct Picked {
    /// For a file in a folder, the path from that folder's own name on.
    pub name: String,
    pub file: File,
    /// None for the user's own.
    pub origin: Option<Origin>,
}

#[wasm_bindgen]
extern "C" {
    /// web-sys has no binding for this property of `File`.
    type FileInFolder;
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn relative_path(this: &FileInFolder) -> String;
}

impl From<File> for Picked {
    fn from(file: File) -> Self {
        let path = file.unchecked_ref::<FileInFolder>().relative_path();
        Self { name: if path.is_empty() { file.name() } else { path }, file, origin: None }
    }
}

pub fn listed(list: &FileList) -> Vec<Picked> {
    (0..list.length()).filter_map(|index| list.get(index)).map(Picked::from).collect()
}

/// The dropped files, and those inside dropped folders. Call it within the drop event, which empties `transfer`.
pub fn dropped(transfer: &DataTransfer) -> impl Future<Output = Result<Vec<Picked>, JsValue>> + use<> {
    let (mut picked, mut entries) = (Vec::new(), Vec::new());
    let items = transfer.items();
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        match item.webkit_get_as_entry() {
            Ok(Some(entry)) if entry.is_directory() => entries.push(entry),
            _ => picked.extend(item.get_as_file().ok().flatten().map(Picked::from)),
        }
    }
    async move {
        while let Some(entry) = entries.pop() {
            if entry.is_directory() {
                entries.extend(children(entry.unchecked_ref()).await?);
            } else {
                let file = file_of(entry.unchecked_ref()).await?;
                picked.push(Picked { name: entry.full_path().trim_start_matches('/').into(), file, origin: None });
            }
        }
        Ok(picked)
    }
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut children) = (folder.create_reader(), Vec::new());
    // Chromium hands over at most 100 at a time; an empty batch is the end.
    loop {
        let batch = Promise::new(&mut |resolve, reject| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&resolve, &reject) {
                let _ = reject.call1(&JsValue::NULL, &error);
            }
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(children);
        }
        children.extend(batch.iter().map(JsCast::unchecked_into));
    }
}

async fn file_of(entry: &FileSystemFileEntry) -> Result<File, JsValue> {
    let file = Promise::new(&mut |resolve, reject| entry.file_with_callback_and_callback(&resolve, &reject));
    Ok(JsFuture::from(file).await?.unchecked_into())
}

/// Ends a download that nobody waits for any more.
struct Download(AbortController);

impl Drop for Download {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// The request carries no cookie, and does not name this page.
async fn fetch(address: &str, name: &str, origin: Origin, if_unreachable: &str) -> Result<Picked, JsValue> {
    let (download, options) = (Download(AbortController::new()?), RequestInit::new());
    options.set_signal(Some(&download.0.signal()));
    options.set_credentials(if matches!(origin, Origin::Sample(_)) {
        RequestCredentials::SameOrigin
    } else {
        RequestCredentials::Omit
    });
    options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    let response = JsFuture::from(window().fetch_with_str_and_init(address, &options)).await;
    let response: Response = response.map_err(|_| format!("{name} could not be fetched. {if_unreachable}"))?.into();
    if !response.ok() {
        return Err(format!("the server answered {} for {name}.", response.status()).into());
    }
    let file = File::new_with_blob_sequence(&Array::of1(&JsFuture::from(response.blob()?).await?), name)?;
    Ok(Picked { origin: Some(origin), ..file.into() })
}

/// Some of the site's own sample files.
pub async fn fetched(names: &[&str]) -> Result<Vec<Picked>, JsValue> {
    let advice = "A sample needs a network the first time it is used.";
    let sample =
        async |&name: &&str| fetch(&format!("samples/{name}"), name, Origin::Sample(name.into()), advice).await;
    try_join_all(names.iter().map(sample)).await
}

/// An address from which the page may fetch: the content security policy allows no others.
pub fn web_address(text: &str) -> Result<Url, String> {
    let is_local =
        |url: &Url| url.protocol() == "http:" && ["localhost", "127.0.0.1"].contains(&url.hostname().as_str());
    let url = Url::new(text).ok().filter(|url| url.protocol() == "https:" || is_local(url));
    url.ok_or(format!("“{text}” is no address that starts with https://."))
}

/// Public files on other sites. Call it only once the user has agreed.
pub async fn downloaded(addresses: Vec<String>) -> Result<Vec<Picked>, JsValue> {
    let download = async |text: String| {
        let url = web_address(&text)?;
        let path = url.pathname();
        let name = path.rsplit('/').find(|part| !part.is_empty()).unwrap_or("data");
        let name = js_sys::decode_uri_component(name).map_or(name.into(), String::from);
        let advice = "Check the network and the address. Its server must let other sites read it (CORS).";
        fetch(&url.href(), &name, Origin::Web { url: text, sha256: None }, advice).await
    };
    try_join_all(addresses.into_iter().map(download)).await
}

pub fn made(MadeFile { name, bytes }: &MadeFile) -> Result<Picked, JsValue> {
    Ok(File::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])), name)?.into())
}

pub fn not_arrived(error: JsValue) -> String {
    format!("The files did not arrive: {}", message_of(&error))
}
