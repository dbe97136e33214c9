use std::cell::RefCell;

use bitcannon::Span;

/// bitcannon's callers keep these from one text to the next.
#[derive(Default)]
struct Buffers {
    classes: Vec<u8>,
    starts: Vec<u64>,
    spans: Vec<Span>,
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

fn split<T>(text: &str, take: impl FnOnce(&[Span]) -> T) -> T {
    BUFFERS.with_borrow_mut(|Buffers { classes, starts, spans }| {
        let (text, room) = (text.as_bytes(), text.len() + 128);
        if classes.len() < room {
            classes.resize(room, 0);
            starts.resize(room / 64, 0);
            spans.resize(room, Span::default());
        }
        bitcannon::classify::classify(text, classes);
        let count = bitcannon::bitcannon_byte_level(text, classes, starts, &mut [], spans);
        take(&spans[..count])
    })
}

pub fn run(piece: &mut Piece) -> Tally {
    split(piece.text, |spans| Tally { digest: 0, tokens: std::hint::black_box(spans).len() as u64 })
}

pub fn list(text: &str) -> Vec<String> {
    split(text, |spans| spans.iter().map(|span| format!("{:?}", span.start..span.end)).collect())
}
