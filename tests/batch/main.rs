//! Batches and threads give exactly what `next` gives.

mod allocations;
mod fill;
mod lexers;
#[allow(dead_code, reason = "the streaming tests use the rest")]
#[path = "../streaming/random.rs"]
mod random;
#[cfg(feature = "rayon")]
mod threads;
