//! The controller's figures, tables and sentences.
