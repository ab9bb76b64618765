//! A trend, as a document.
