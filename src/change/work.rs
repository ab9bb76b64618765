//! A change as the few numbers that its effort is fitted to.

use super::Status;
use super::charges::{Act, Charge, is_sized};
use super::files::{File, is_work};
use crate::count::Role;

/// How much of each sort of work a change holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize)]
pub struct Work {
    pub v: [f64; 16],
}

impl Work {
    pub(super) fn of(files: &[File], charges: &[Vec<Charge>]) -> Self {
        let mut v = [0.0; 16];
        for (file, charges) in files.iter().zip(charges) {
            let mut any = false;
            for c in charges {
                if !is_work(c.role) { v[if c.role == Role::Docs {12} else {13}] += 1.0; continue }
                if c.act == Act::Moved { v[14] += 1.0 }
                if !is_sized(file, c) { continue }
                if c.is_mechanical { v[6] += 1.0; continue }
                any = true;
                v[c.act as usize + if c.role == Role::Test {3} else {0}] += 1.0;
            }
            let test = file.count.as_ref().is_some_and(|c| c.role == Role::Test);
            if any { v[7 + test as usize] += 1.0; if file.status == Status::Added { v[9] += 1.0 } }
            if file.status == Status::Deleted && file.free.is_none() { v[10] += 1.0 }
            v[11] += super::regions::of(file, charges, |c| if c.is_mechanical {0.0} else {1.0}).iter().filter(|r| r.share > 0.0).count() as f64;
            if file.free.is_some() { v[15] += 1.0 }
        }
        Self { v }
    }
}
