//! The capacity controller.
