//! Input in pieces: chunks, readers, ropes and encodings, and text that is edited.

#![cfg(feature = "std")]

mod checkpoints;
mod chunks;
mod cuts;
mod documents;
#[cfg(feature = "encoding")]
mod encodings;
mod ended;
mod growth;
mod lexers;
mod long;
mod pointers;
mod positions;
mod random;
mod readers;
#[cfg(all(feature = "crop", feature = "ropey"))]
mod ropes;
