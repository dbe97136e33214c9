//! Safe code can give the hidden module any tables. They may give wrong tokens, a panic or an endless
//! run, but never undefined behaviour. Each runs in a child process, so this file has only one test.

#![cfg(all(unix, debug_assertions))]

use std::panic::{AssertUnwindSafe, catch_unwind};

use lexer_runtime::steps::BROKEN;
use lexlane::Simd;
use lexlane_oracle::naive::random::Random;
use lexlane_oracle::naive::{draw, quoted};
use lexlane_oracle::real::compile::compile;
use lexlane_oracle::real::inputs::Inputs;
use lexlane_oracle::real::run_forged;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Ends,
    Panics,
    IsStopped,
    IsUndefined,
}

fn fate_of(work: impl FnOnce()) -> Fate {
    let mut status = 0;
    // SAFETY: the only other thread waits for this test, and the child never returns.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            // A child whose stack overflows says so there, which would read as a failure.
            libc::close(libc::STDERR_FILENO);
            let (zero, soon) = (std::mem::zeroed(), libc::timeval { tv_sec: 0, tv_usec: 200_000 });
            let timer = libc::itimerval { it_interval: zero, it_value: soon };
            libc::setitimer(libc::ITIMER_VIRTUAL, &timer, std::ptr::null_mut());
            std::panic::set_hook(Box::new(|panic| {
                let text = panic.to_string();
                if text.contains(BROKEN) || text.contains("unsafe precondition") {
                    libc::_exit(2);
                }
            }));
            libc::_exit(catch_unwind(AssertUnwindSafe(work)).is_err().into());
        }
        assert!(child > 0 && libc::waitpid(child, &mut status, 0) == child);
    }
    match libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status)) {
        Some(0) => Fate::Ends,
        Some(1) => Fate::Panics,
        // A full stack aborts.
        None if matches!(libc::WTERMSIG(status), libc::SIGVTALRM | libc::SIGABRT) => {
            Fate::IsStopped
        }
        _ => Fate::IsUndefined,
    }
}

/// Changes a few words. The short sections, where one word means most, are at both ends.
fn forge(words: &[u16], random: &mut Random) -> Vec<u16> {
    let mut words = words.to_vec();
    for _ in 0..random.between(1, 3) {
        let len = words.len();
        let places = [random.below(60), len - 1 - random.below(60), random.below(len)];
        let word = &mut words[random.pick(&places)];
        let near = word.wrapping_add(random.below(17) as u16).wrapping_sub(8);
        let values = [0, 1, near, near, *word << 1, u16::MAX, random.below(1 << 16) as u16];
        *word = random.pick(&values);
    }
    words
}

#[test]
fn forged_tables_break_no_invariant() {
    let (paths, mut fates) = (Vec::from_iter(Simd::available()), Vec::new());
    for seed in 0..24 {
        let (is_quoted, mut random) = (seed % 4 == 0, Random(!seed));
        let spec = if is_quoted { quoted::spec(seed) } else { draw::spec(seed) };
        let Some(compiled) = &compile(&spec) else { continue };
        let inputs = [30, 200, 1500].map(|len| match is_quoted {
            true => spec.encode(&quoted::input(&spec, &mut random, 20 * len)),
            false => spec.encode(&Inputs::new(compiled).text(&mut random, len)),
        });
        for case in 0..40 {
            let (words, path) = (forge(&compiled.words[0], &mut random), random.pick(&paths));
            let fate = fate_of(|| {
                path.select();
                run_forged(compiled, words, &[&inputs[case % inputs.len()]]);
            });
            assert_ne!(fate, Fate::IsUndefined, "seed {seed}, case {case}, on {path:?}");
            fates.push(fate);
        }
    }
    let count = |wanted| fates.iter().filter(|&&fate| fate == wanted).count();
    assert!(count(Fate::Ends) > 100 && count(Fate::Panics) > 100);
}
