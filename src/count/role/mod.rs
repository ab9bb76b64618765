//! What a file is for.

mod attributes;
mod banner;
mod cargo;
mod classifier;
mod conventions;
mod directory;
mod file_rules;
mod folder;
mod folder_rules;
mod header;
mod imports;
mod installed;
mod library;
mod overrides;
mod paper;
mod project;
mod rule;
mod shape;
mod signs;
mod stranger;
mod translation;

pub(super) use self::{cargo::TestModules, classifier::Plan, overrides::Overrides, signs::Signs};
pub use self::{
    classifier::Classifier,
    rule::{Role, Rule},
};
pub(crate) use self::{conventions::has, paper::Paper, translation::is_translated};
