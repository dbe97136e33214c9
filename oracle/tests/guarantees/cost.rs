//! Measures work in counts that are the same on every run.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The bytes that this thread holds, the most that it has held, and all that it has asked for.
    static BYTES: Cell<[isize; 3]> = const { Cell::new([0; 3]) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn note(change: isize) {
    let [held, peak, total] = BYTES.get();
    BYTES.set([held + change, peak.max(held + change), total.saturating_add(change.max(0))]);
}

// SAFETY: each call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size().cast_signed());
        // SAFETY: the caller's promises are the ones that it needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-layout.size().cast_signed());
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(-layout.size().cast_signed());
        note(size.cast_signed());
        // SAFETY: the caller's promises are the ones that it needs.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// The bytes that the runtime has read, each time that it has.
    pub steps: usize,
    pub peak: usize,
    /// What is still allocated afterwards.
    pub held: usize,
    /// All allocations together, which shows text that is copied again and again.
    pub allocated: usize,
}

pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Cost) {
    BYTES.set([0; 3]);
    let before = lexer_runtime::steps::taken();
    let value = work();
    let [held, peak, allocated] = BYTES.get().map(isize::cast_unsigned);
    (value, Cost { steps: lexer_runtime::steps::taken() - before, peak, held, allocated })
}
