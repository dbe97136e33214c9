//! How the cells of a block lie in memory.

use crate::simd::{GROUP, RUN};

/// Enough to keep the ports for loads and stores busy, and few enough for x86-64's registers.
pub(super) const LANES: usize = 10;
/// A whole number of runs.
pub(super) const LONGEST_LANE: usize = 3200;

/// A pass may read two runs past a lane's cells.
pub(super) const PITCH: usize = GROUP + LONGEST_LANE + 2 * RUN;

/// A lane's cells follow one group, whose last cell holds the state before the lane. That group
/// also makes the lanes fall into different cache sets. A cell first says where its byte's column
/// of the table is, and then holds the state after the byte.
pub(super) type Lane = [u16; PITCH];

pub(super) type Lanes = [Lane; LANES];

/// Memory for the lanes, with a group to spare.
pub(super) type LaneRoom = [u16; LANES * PITCH + GROUP];

/// The lanes in `room`, each at the start of a cache line.
pub(super) fn aligned(room: &mut LaneRoom) -> &mut Lanes {
    let skipped = room.as_ptr().addr().wrapping_neg() / size_of::<u16>() % GROUP;
    room[skipped..].as_chunks_mut().0.first_chunk_mut().expect("there is a group to spare")
}
