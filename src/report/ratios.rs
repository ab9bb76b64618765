//! Trained ratios, as a document.
