//! Seeded randomness that is the same on every machine and in every release.
//!
//! Users keep what a seed gave them, so the generator (SplitMix64) and its sampling are spelled
//! out here, where no update of a dependency can change them.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Clone, Debug)]
pub(crate) struct SplitMix64(u64);

impl SplitMix64 {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.next_u64()) * count as u128) >> 64) as usize
    }
}

/// Names a set of numbers in 128 bits: the XOR of its members' fingerprints.
///
/// Among the ten million sets that a search may hold, two share a name with a chance below 2⁻⁸⁰.
pub(crate) fn fingerprint(member: usize) -> u128 {
    let mut random = SplitMix64::new(member as u64);
    u128::from(random.next_u64()) << 64 | u128::from(random.next_u64())
}

pub(crate) type Fingerprints = HashSet<u128, BuildHasherDefault<LowBits>>;

/// A fingerprint is random already, so part of it serves as its hash.
#[derive(Default)]
pub(crate) struct LowBits(u64);

impl Hasher for LowBits {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().copied().map_or(0, u64::from_ne_bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
