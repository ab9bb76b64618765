//! The list of functions as it is built up and corrected.

use super::words::identity;
use super::{Corrections, Evidence, Function, LeftOut, Type};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Items {
    pub functions: Vec<Function>,
    pub left_out: Vec<LeftOut>,
    /// The place of each function, by whether it is a file and by its name.
    places: FxHashMap<(bool, Vec<String>), usize>,
}

impl Items {
    /// Adds a function, or evidence to the one of that name.
    pub fn count(&mut self, kind: Type, name: &str, evidence: impl IntoIterator<Item = Evidence>) {
        let place =
            *self.places.entry((kind <= Type::External, identity(name))).or_insert(self.functions.len());
        if place == self.functions.len() {
            self.functions.push(Function::new(kind, name));
        }
        self.functions[place].evidence.extend(evidence);
    }

    pub fn leave_out(&mut self, name: &str, reason: &str, evidence: impl IntoIterator<Item = Evidence>) {
        let evidence = evidence.into_iter().collect();
        self.left_out.push(LeftOut { name: name.to_owned(), reason: reason.to_owned(), evidence });
    }

    /// The function with this name, or else the one that this route, command or table shows.
    pub fn find(&self, name: &str) -> Option<usize> {
        let (functions, wanted) = (&self.functions, identity(name));
        let exactly = functions.iter().position(|function| function.name == name);
        exactly
            .or_else(|| functions.iter().position(|function| shows(&function.evidence, name)))
            .or_else(|| functions.iter().position(|function| identity(&function.name) == wanted))
    }

    /// Adds, merges, retypes and drops, in that order. Returns the names that match nothing.
    pub fn correct(&mut self, corrections: &Corrections) -> Vec<String> {
        let mut unmatched = Vec::new();
        let mut take = |items: &mut Self, name: &String| {
            let found = items.find(name).map(|place| items.functions.remove(place));
            unmatched.extend(found.is_none().then(|| name.clone()));
            found
        };
        for (name, &kind) in &corrections.add {
            let restored =
                self.left_out.extract_if(.., |item| item.name == *name || shows(&item.evidence, name));
            let mut evidence: Vec<_> = restored.flat_map(|item| item.evidence).collect();
            // What the rules have since learnt to find is not counted twice.
            let found = self.functions.extract_if(.., |function| identity(&function.name) == identity(name));
            evidence.extend(found.flat_map(|function| function.evidence));
            self.functions.push(Function { evidence, corrected: true, ..Function::new(kind, name) });
        }
        for (name, parts) in &corrections.merge {
            let mut merged: Vec<_> = parts.iter().filter_map(|part| take(self, part)).collect();
            merged.splice(0..0, self.find(name).map(|place| self.functions.remove(place)));
            let whole = merged.first().map(|first| Function::new(first.kind, name));
            let evidence = merged.into_iter().flat_map(|part| part.evidence).collect();
            self.functions.extend(whole.map(|whole| Function { evidence, corrected: true, ..whole }));
        }
        for (name, &kind) in &corrections.retype {
            let retyped =
                take(self, name).map(|old| Function { kind, points: kind.points(), corrected: true, ..old });
            self.functions.extend(retyped);
        }
        for name in &corrections.drop {
            if let Some(dropped) = take(self, name) {
                self.leave_out(&dropped.name, "dropped in the settings", dropped.evidence);
            }
        }
        unmatched
    }
}

fn shows(evidence: &[Evidence], name: &str) -> bool {
    evidence.iter().any(|evidence| evidence.found == name)
}
