//! The transposition table: what is known of positions that were searched before.

use super::score::Score;

/// The table begins small, so that a small game costs nothing and an easy one stays in the cache.
const FIRST_BYTES: usize = 8 << 10;
const MOST_BYTES: usize = 128 << 20;
const GROWTH: usize = 4;
/// Most positions are near the end of the game, and soon of no more use. They share so few bytes
/// at the start of the table that those stay in the processor's cache.
const LATE_BYTES: usize = 1 << 20;

/// Names a position.
pub(super) trait Key: Copy + Default + PartialEq {
    /// A number whose high bits are well mixed.
    fn hash(self) -> u64;

    fn is_late(self) -> bool;
}

#[derive(Clone, Copy)]
struct Entry<K> {
    key: K,
    low: i16,
    high: i16,
    /// The number of binary digits in the count of nodes that it took to find out.
    work: u16,
}

impl<K: Key> Entry<K> {
    fn unknown(key: K) -> Self {
        Self { key, low: i16::MIN, high: i16::MAX, work: 0 }
    }
}

/// Two entries side by side: the costliest that came here, and the latest.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bucket<K>([Entry<K>; 2]);

pub(super) struct Table<K> {
    buckets: Vec<Bucket<K>>,
    /// How many entries the current board has added since the table last grew.
    added: usize,
}

impl<K: Key> Table<K> {
    pub fn new() -> Self {
        Self::of_bytes(FIRST_BYTES)
    }

    fn of_bytes(bytes: usize) -> Self {
        let bucket = Bucket([Entry::unknown(K::default()); 2]);
        Self { buckets: vec![bucket; bytes / size_of::<Bucket<K>>()], added: 0 }
    }

    /// Many easy boards are no reason to grow.
    pub fn begin_board(&mut self) {
        self.added = 0;
    }

    fn place(&self, key: K) -> usize {
        let most = if key.is_late() { LATE_BYTES } else { MOST_BYTES } / size_of::<Bucket<K>>();
        ((u128::from(key.hash()) * self.buckets.len().min(most) as u128) >> 64) as usize
    }

    /// Has the processor fetch the position's entry from memory, while it goes on with other work.
    pub fn prefetch(&self, key: K) {
        std::hint::black_box(self.buckets[self.place(key)].0[0].work);
    }

    /// Whether the position's score reaches `target`, if that is known.
    pub fn get(&self, key: K, target: Score) -> Option<bool> {
        let target = small(target)?;
        let entry = self.buckets[self.place(key)].0.iter().find(|entry| entry.key == key)?;
        (target <= entry.low || target > entry.high).then_some(target <= entry.low)
    }

    pub fn put(&mut self, key: K, target: Score, is_reached: bool, nodes: u64) {
        let Some(target) = small(target) else { return };
        let entry = self.entry(key, (u64::BITS - nodes.leading_zeros()) as u16);
        if is_reached {
            entry.low = target;
        } else {
            entry.high = target - 1;
        }
        self.added += 1;
        if self.added == self.buckets.len() {
            self.grow();
        }
    }

    /// The position's entry, for which another may have to make way.
    fn entry(&mut self, key: K, work: u16) -> &mut Entry<K> {
        let place = self.place(key);
        let [costliest, latest] = &mut self.buckets[place].0;
        if costliest.key != key {
            if latest.key != key {
                *latest = Entry::unknown(key);
            }
            if work < costliest.work {
                latest.work = work;
                return latest;
            }
            std::mem::swap(costliest, latest);
        }
        costliest.work = costliest.work.max(work);
        costliest
    }

    #[cold]
    fn grow(&mut self) {
        let bytes = GROWTH * size_of_val(self.buckets.as_slice());
        if bytes > MOST_BYTES {
            return;
        }
        let old = std::mem::replace(self, Self::of_bytes(bytes));
        for entry in old.buckets.iter().flat_map(|bucket| bucket.0).filter(|entry| entry.work > 0) {
            *self.entry(entry.key, entry.work) = entry;
        }
    }
}

/// Only a board of over 65,000 cells has scores that do not fit. Those are not kept.
fn small(target: Score) -> Option<i16> {
    i16::try_from(target).ok().filter(|&target| target > i16::MIN)
}
