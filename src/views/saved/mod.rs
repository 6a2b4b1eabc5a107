//! Saving and verifying.

mod banner;
mod dialog;
mod verification;

pub use banner::SavedBanner;
pub use dialog::SaveButton;
