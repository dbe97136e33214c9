use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static HELD: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(layout.size(), Relaxed);
        // SAFETY: our caller's contract is `System`'s.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: our caller's contract is `System`'s.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Prints the most bytes that a lexer holds between chunks of 450. It takes the mean of many lexers,
/// as a server has, so that what a thread keeps for all of them counts only once.
fn main() {
    const LEXERS: usize = 1000;
    let text =
        "for (int i = 0; i < count; i++) sum += weigh(items[i], \"net\"); /* kg */\n".repeat(50);
    let before = HELD.load(Relaxed);
    let mut scanners: Vec<_> = (0..LEXERS).map(|_| Scanner::new()).collect();
    scanners.iter_mut().for_each(|scanner| assert_eq!(scanner.start("").count(), 0));
    let mut most = 0;
    for chunk in text.as_bytes().chunks_exact(450) {
        for scanner in &mut scanners {
            assert!(scanner.continue_(chunk).map(Result::unwrap).count() > 0);
        }
        most = most.max(HELD.load(Relaxed) - before);
    }
    println!("{}", most / LEXERS);
}
