//! The server as a process, under a client of our own and under Neovim.

mod client;
mod edits;
mod neovim;
mod protocol;

const SERVER: &str = env!("CARGO_BIN_EXE_lexlane-language-server");
