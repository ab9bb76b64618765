//! An evaluation, as a document.
