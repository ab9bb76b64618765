//! An estimate, as a document.
