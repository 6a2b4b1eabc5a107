//! Toy clouds.
