//! A count, as a document.
