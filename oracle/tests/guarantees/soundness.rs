//! What must hold whatever the input and the actions do.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lexlane::{Simd, lexer};

lexer! {
    struct Words;
    type Token<'s> = &'s str;

    r"\w+" / r" *\(" => lex.text(),
    r"\w+" | r"'[^']*'" => lex.text(),
    r"(?<mark>!+?)\B" => { lex.more(); lex.input(1); panic!("{mark}") }
    r"\s+" => (),
    _ => lex.text(),
}

#[cfg(unix)]
#[test]
fn nothing_is_read_outside_the_input() {
    const SIZE: usize = 64 << 10;
    // SAFETY: the mapping is new and is never unmapped, and the slice is its accessible middle.
    let page = unsafe {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        let all = libc::mmap(std::ptr::null_mut(), 3 * SIZE, libc::PROT_NONE, flags, -1, 0);
        assert_ne!(all, libc::MAP_FAILED);
        assert_eq!(libc::mprotect(all.add(SIZE), SIZE, libc::PROT_READ | libc::PROT_WRITE), 0);
        std::slice::from_raw_parts_mut(all.add(SIZE).cast::<u8>(), SIZE)
    };
    let places = |text: &str| {
        let mut run = Words::new().tokens(text);
        Vec::from_iter(std::iter::from_fn(|| {
            Some((run.next()?.ok()?.len(), run.line(), run.column()))
        }))
    };
    for path in Simd::available() {
        path.select();
        for unit in ["a", "é", "ab 'c\n' (", " ", "𝒜 "] {
            for len in (0..70).chain((250..800).step_by(29)) {
                let text = unit.repeat(len / unit.len());
                let expected = places(&text);
                for start in [0, SIZE - text.len()] {
                    page[start..][..text.len()].copy_from_slice(text.as_bytes());
                    assert_eq!(
                        places(str::from_utf8(&page[start..][..text.len()]).unwrap()),
                        expected
                    );
                }
            }
        }
    }
}

#[test]
fn a_lexer_outlives_a_panic_in_an_action() {
    let input = "é ! é ".repeat(60);
    let (mut run, mut panics, mut words) = (Words::new().tokens(&input), 0, 0);
    loop {
        match catch_unwind(AssertUnwindSafe(|| run.next())) {
            Ok(Some(token)) => words += usize::from(token.unwrap().ends_with('é')),
            Ok(None) => break,
            Err(_) => panics += 1,
        }
    }
    assert_eq!((panics, words), (60, 120));

    let mut lexer = Words::new();
    assert!(catch_unwind(AssertUnwindSafe(|| drop(lexer.eval(&input)))).is_err());
    assert_eq!(lexer.eval("a b"), Ok(vec!["a", "b"]));
}

#[test]
fn long_input_takes_no_more_stack() {
    let input = format!("{} '{}' {}(", "a ".repeat(20_000), "é".repeat(20_000), "b".repeat(20_000));
    let count = move || Words::new().tokens(&input).count();
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(count).unwrap();
    assert_eq!(thread.join().unwrap(), 20_003);
}
