//! Writes a set of key words.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rule = |word| format!("{word:?} => crate::Token::KeyWord({word:?}),\n");
    let rules = ["if", "else", "\"$\""].map(rule).concat();
    let set = format!("renamed::rules! {{ key_words {{ {rules} }} }}");
    println!("cargo::rerun-if-changed=build.rs");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("key_words.rs"), set)?)
}
