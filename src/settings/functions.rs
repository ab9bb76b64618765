//! The `[functions]` table: an analyst's corrections to the itemised count.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The five types of function.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
pub enum Type {
    /// An internal logical file: data that the application maintains.
    #[serde(rename = "ILF", alias = "ilf")]
    Internal,
    /// An external interface file: data that it only reads.
    #[serde(rename = "EIF", alias = "eif")]
    External,
    /// An external input: a process that changes data.
    #[serde(rename = "EI", alias = "ei")]
    Input,
    /// An external output: a process that presents calculated or derived data.
    #[serde(rename = "EO", alias = "eo")]
    Output,
    /// An external enquiry: a process that only retrieves data.
    #[serde(rename = "EQ", alias = "eq")]
    Enquiry,
}

impl Type {
    /// Files first, then processes.
    pub const ALL: [Self; 5] = [Self::Internal, Self::External, Self::Input, Self::Output, Self::Enquiry];

    /// Its weight in the NESMA estimated method.
    pub fn points(self) -> u32 {
        match self {
            Self::Internal => 7,
            Self::External | Self::Output => 5,
            Self::Input | Self::Enquiry => 4,
        }
    }

    /// What analysts call it.
    pub fn code(self) -> &'static str {
        ["ILF", "EIF", "EI", "EO", "EQ"][self as usize]
    }
}

/// Each names a function as the count does, or by a route, command or table that shows it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Corrections {
    /// Functions that were not found, or were left out.
    pub add: BTreeMap<String, Type>,
    /// A name, and the functions that are all that one.
    pub merge: BTreeMap<String, Vec<String>>,
    /// Functions that are of another type.
    pub retype: BTreeMap<String, Type>,
    /// What is no function.
    pub drop: Vec<String>,
}

impl Corrections {
    /// These, and those of `weaker` that they do not overrule.
    pub(super) fn or(self, weaker: Self) -> Self {
        Self {
            add: weaker.add.into_iter().chain(self.add).collect(),
            merge: weaker.merge.into_iter().chain(self.merge).collect(),
            retype: weaker.retype.into_iter().chain(self.retype).collect(),
            drop: [weaker.drop, self.drop].concat(),
        }
    }
}
