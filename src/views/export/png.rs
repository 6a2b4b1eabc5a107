//! A picture as PNG. The browser renders its SVG, so the two files cannot differ.

use super::files::SVG_TYPE;
use eulerscope_report::export::Picture;
use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement, Url};

const DOTS_PER_INCH: f64 = 300.0;
/// The chunk that says 11,811 dots a metre, with its checksum. A canvas writes none, and a program would assume 96 an inch.
const DENSITY_CHUNK: &[u8] = b"\0\0\0\x09pHYs\0\0\x2e\x23\0\0\x2e\x23\x01\x78\xa5\x3f\x76";
/// The signature and the header chunk, which must come first.
const HEADER_BYTES: i32 = 33;
/// SVG is laid out on the page's own thread, and the matrix of 100 classes has 10,000 elements.
const ELEMENTS_AT_ONCE: usize = 500;

fn blob(parts: &Array, media_type: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_blob_sequence_and_options(parts, &options)
}

async fn decoded(svg: &str) -> Result<HtmlImageElement, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&Url::create_object_url_with_blob(&blob(&Array::of1(&svg.into()), SVG_TYPE)?)?);
    let outcome = JsFuture::from(image.decode()).await;
    Url::revoke_object_url(&image.src())?;
    outcome.map(|_| image)
}

pub async fn of(picture: &Picture) -> Result<Blob, JsValue> {
    let [width, height] = picture.inches.map(|side| (side * DOTS_PER_INCH).round());
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    // Rounding can leave a sliver that the picture's own ground does not cover.
    context.set_fill_style_str("white");
    context.fill_rect(0.0, 0.0, width, height);
    for layer in picture.layers(ELEMENTS_AT_ONCE) {
        context.draw_image_with_html_image_element_and_dw_and_dh(&decoded(&layer).await?, 0.0, 0.0, width, height)?;
    }
    let encoded = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    let png: Blob = JsFuture::from(encoded).await?.dyn_into().or(Err("the picture is too large for this browser"))?;
    let (header, rest) = (png.slice_with_i32_and_i32(0, HEADER_BYTES)?, png.slice_with_i32(HEADER_BYTES)?);
    blob(&Array::of3(&header, &Uint8Array::from(DENSITY_CHUNK), &rest), "image/png")
}
