//! Runs one of the targets of `src/tests/targets.rs` under libFuzzer. `run.sh` builds and starts it.
#![no_main]

use see_estimate::{FUZZ_TARGETS, FuzzTarget};
use std::path::PathBuf;
use std::sync::LazyLock;

/// One input in this many is also tried with a few of its bytes repeated.
const STRETCH_EVERY: u64 = 1024;

/// At this length, linear work takes well under a second, and quadratic work meets the timeout.
const STRETCHED_BYTES: usize = 1 << 18;

/// The target that the corpus is named after. Its seeds are written there before libFuzzer reads it.
static TARGET: LazyLock<&FuzzTarget> = LazyLock::new(|| {
    let corpus = PathBuf::from(std::env::var_os("FUZZ_CORPUS").expect("start this with fuzz/run.sh"));
    let target = FUZZ_TARGETS.iter().find(|target| corpus.ends_with(target.name)).expect("no such target");
    for (number, seed) in (target.seeds)().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).expect("cannot write to the corpus");
    }
    target
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TARGET); }, |input: &[u8]| {
    (TARGET.check)(input);
    if let Some(long) = stretched(input) {
        (TARGET.check)(&long);
    }
});

/// The input's hash chooses what is repeated, so that a saved input fails again.
fn stretched(input: &[u8]) -> Option<Vec<u8>> {
    let hash = xxhash_rust::xxh3::xxh3_64(input);
    let start =
        ((hash >> 32) as usize).checked_rem(input.len()).filter(|_| hash.is_multiple_of(STRETCH_EVERY))?;
    let end = input.len().min(start + 1 + (hash >> 16) as usize % 12);
    let repeated = input[start..end].repeat(STRETCHED_BYTES / (end - start));
    Some([&input[..start], &repeated, &input[end..]].concat())
}
