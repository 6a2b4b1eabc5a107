//! Saved results: writing, opening, replaying and verifying them.
