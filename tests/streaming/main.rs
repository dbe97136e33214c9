//! Input in pieces: chunks, readers and encodings.

#![cfg(feature = "std")]

mod chunks;
mod cuts;
#[cfg(feature = "encoding")]
mod encodings;
mod ended;
mod growth;
mod lexers;
mod long;
mod pointers;
mod random;
mod readers;
