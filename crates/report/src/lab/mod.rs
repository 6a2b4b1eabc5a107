//! The lab's figures, tables and sentences.
