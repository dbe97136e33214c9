//! A batch that has grown keeps its memory.

use lexlane::{Batch, Lex};

use crate::lexers::Kind;

#[test]
fn the_arrays_stay_where_they_are() {
    let text = "ab * ? 12 (\"x\")\n".repeat(3000);
    let (mut lexer, mut batch) = (Kind::lexer(&text), Batch::new());
    let addresses = |batch: &Batch<Kind<'_>, (usize, usize)>| {
        [
            batch.tokens().as_ptr().addr(),
            batch.spans().as_ptr().addr(),
            batch.errors().as_ptr().addr(),
        ]
    };
    lexer.fill(&mut batch, 1000);
    let (grown, mut batches) = (addresses(&batch), 0);
    while lexer.fill(&mut batch, 500) > 0 {
        assert_eq!(addresses(&batch), grown);
        batches += 1;
    }
    assert_eq!(batches, 41);
}
