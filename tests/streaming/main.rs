//! Input in pieces: chunks, readers and encodings.

#![cfg(not(feature = "forbid_unsafe"))]

mod chunks;
mod cuts;
#[cfg(feature = "encoding")]
mod encodings;
mod growth;
mod lexers;
mod random;
mod readers;
