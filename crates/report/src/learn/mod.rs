//! The lessons' figures and sentences.
