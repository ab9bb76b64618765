//! A portfolio, as a document.
