//! Many projects at once: finding them, estimating each, and adding them up.

mod result;

pub use result::*;
