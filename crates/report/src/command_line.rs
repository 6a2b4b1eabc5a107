//! The command line that gives the same numbers.
