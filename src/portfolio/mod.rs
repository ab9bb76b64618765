//! Many repositories and their total.
