//! The effort behind one code base.
