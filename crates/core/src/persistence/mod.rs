//! Persistent homology.
