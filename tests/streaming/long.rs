//! A check that is too long for every run. It measures the process, so it has to run alone:
//!
//! `cargo test --release --test streaming -- --ignored --nocapture`

#![cfg(all(target_os = "linux", target_pointer_width = "64"))]

use std::io::{self, Read};

lexlane::lexer! {
    struct Words {}
    type Token = u8;

    r"\w+" => 0,
    r"\s+" => (),
}

/// Two lines of one word each.
const UNIT: &str = "é\nb\n";
const UNITS_A_BLOCK: usize = 10_007;
/// Enough for more than 2³² lines.
const BLOCKS: usize = (1 << 31) / UNITS_A_BLOCK + 1;
const LINES: usize = 2 * UNITS_A_BLOCK * BLOCKS;
const LEN: usize = UNIT.len() * UNITS_A_BLOCK * BLOCKS;

struct Repeated<'a> {
    block: &'a [u8],
    given: usize,
}

impl Read for Repeated<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut rest = self.block[self.given % self.block.len()..].take((LEN - self.given) as u64);
        rest.read(buffer).inspect(|len| self.given += len)
    }
}

/// Counts the words of `$run`, and notes where its errors are.
macro_rules! count {
    ($run:expr, $seen:ident) => {{
        let mut run = $run;
        while let Some(word) = run.next() {
            match word {
                Ok(_) => $seen.0 += 1,
                Err(error) => $seen.1.push((error.to_string(), run.span())),
            }
        }
    }};
}

fn peak_kilobytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
#[ignore = "lexes 10 GB twice"]
fn memory_stays_small_and_positions_stay_right_past_4_gib() {
    let (block, end) = (UNIT.repeat(UNITS_A_BLOCK), &b"\xC3\xA9 \xFF"[..]);
    let error = format!("{}:3: invalid UTF-8 at byte {}", LINES + 1, LEN + 3);
    let wanted = (LINES + 1, vec![(error, LEN + 3..LEN + 4)]);

    let mut seen = (0, Vec::new());
    count!(Words::new().read(Repeated { block: block.as_bytes(), given: 0 }.chain(end)), seen);
    assert_eq!(seen, wanted);

    let (mut lexer, mut seen) = (Words::new(), (0, Vec::new()));
    lexer.start("");
    for chunk in std::iter::repeat_n(block.as_bytes(), BLOCKS).chain([end]) {
        count!(lexer.continue_(chunk), seen);
    }
    count!(lexer.finish(), seen);
    assert_eq!(seen, wanted);

    println!("{LEN} bytes and {LINES} lines in {} kB", peak_kilobytes());
    assert!(peak_kilobytes() < 16_000);
}
