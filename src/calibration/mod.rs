//! Past projects, and the models trained on them.
