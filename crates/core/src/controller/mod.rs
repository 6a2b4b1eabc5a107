//! The capacity controller: [`measure`] each layer, [`summarise`] the layers, then [`decide`].

mod capacity;
mod decision;
mod distances;
mod measure;
mod neighbours;
mod standard;

pub use capacity::{architecture, layer_parameters, mlp, parameters};
pub use decision::{decide, grow};
pub use measure::{barcode, graph, measure, summarise, threshold};
pub use standard::{NotFinite, Points};
