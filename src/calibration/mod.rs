//! Past projects, and what they predict for a new one.
//!
//! [`measure`] turns repositories into [`Project`]s, and a [`Calibration`] is a saved set of them. The
//! [`bundled`] one is compiled in with its fits, and a user's [`own`] is fitted when it is asked.

pub mod bundled;
mod evidence;
mod facts;
mod file;
pub mod inputs;
pub mod measure;
pub mod own;
mod prediction;
mod profile;
mod project;
mod reading;
mod sample;
mod trained;
mod upkeep;
pub mod view;
mod written;

pub use evidence::{Case, Evidence, Origin};
pub use facts::Facts;
pub use file::{Calibration, EffortUnit, LeftOut, Method, SizeBasis};
pub use prediction::{Caveat, Clause, Factor, InputValue, Prediction, Rule, Similar};
pub use profile::Profile;
pub use project::{Project, Snapshot};
pub(crate) use reading::Reading;
pub use sample::Sample;
pub use upkeep::Upkeep;
pub use view::{Question, View};
