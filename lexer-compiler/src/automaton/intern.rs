//! Numbers equal lists alike, in order of first appearance. Unoptimized, this takes a fifth of the
//! time of a `HashMap`.

#[derive(Clone, Default)]
pub struct Interner {
    pub lists: Vec<Vec<u32>>,
    hashes: Vec<u64>,
    /// One more than a list's number, or 0. The length is a power of two.
    slots: Vec<u32>,
}

impl Interner {
    pub fn intern(&mut self, list: &[u32]) -> u32 {
        if self.slots.len() <= 2 * self.lists.len() {
            self.grow();
        }
        let (mut hash, mut i) = (list.len() as u64, 0);
        while i < list.len() {
            hash = (hash ^ hash >> 29 ^ list[i] as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            i += 1;
        }
        let (slots, mut at) = (self.slots.as_mut_slice(), (hash >> 32) as usize);
        loop {
            at &= slots.len() - 1;
            let Some(id) = slots[at].checked_sub(1) else { break };
            if self.hashes[id as usize] == hash && self.lists[id as usize] == list {
                return id;
            }
            at += 1;
        }
        self.lists.push(list.to_vec());
        self.hashes.push(hash);
        slots[at] = self.lists.len() as u32;
        slots[at] - 1
    }

    /// Interns `list`, and says whether it is new.
    pub fn insert(&mut self, list: &[u32]) -> bool {
        self.lists.len() == self.intern(list) as usize
    }

    fn grow(&mut self) {
        let len = (4 * self.slots.len()).max(64);
        self.slots = vec![0; len];
        for (number, &hash) in (1..).zip(&self.hashes) {
            let mut at = (hash >> 32) as usize % len;
            while self.slots[at] != 0 {
                at = (at + 1) % len;
            }
            self.slots[at] = number;
        }
    }
}
