//! Folds, error measures and significance tests.
