//! Checks of every parser, which the fuzzer shares.

#[cfg(test)]
mod parsers;
pub mod targets;
