//! What was understood of a table, as a document.
