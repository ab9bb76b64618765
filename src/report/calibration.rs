//! A calibration that was built, as a document.
