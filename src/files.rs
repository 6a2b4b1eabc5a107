//! Files from a picker, a drop or the site. Nothing is read here: a `File` is only a handle.

use js_sys::{Array, Promise};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry, Response};

pub struct Picked {
    /// For a file in a folder, the path from that folder's own name on.
    pub name: String,
    pub file: File,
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
        Self { name: if path.is_empty() { file.name() } else { path }, file }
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
                picked.push(Picked { name: entry.full_path().trim_start_matches('/').into(), file });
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

/// Some of the site's own sample files.
pub async fn fetched(names: &[&str]) -> Result<Vec<Picked>, JsValue> {
    // All the requests start before the first is awaited.
    let requests: Vec<Promise> = names.iter().map(|name| window().fetch_with_str(&format!("samples/{name}"))).collect();
    let mut picked = Vec::new();
    for (name, request) in names.iter().zip(requests) {
        let response: Response = JsFuture::from(request).await?.unchecked_into();
        if !response.ok() {
            return Err(JsError::new(&format!("the server answered {} for {name}", response.status())).into());
        }
        let contents = JsFuture::from(response.blob()?).await?;
        picked.push(File::new_with_blob_sequence(&Array::of1(&contents), name)?.into());
    }
    Ok(picked)
}

pub fn made(eulerscope_types::MadeFile { name, bytes }: &eulerscope_types::MadeFile) -> Result<Picked, JsValue> {
    Ok(File::new_with_u8_array_sequence(&Array::of1(&js_sys::Uint8Array::from(&bytes[..])), name)?.into())
}
