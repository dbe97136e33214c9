use std::ops::Range;
use std::time::Instant;

use ropey::Rope;

const FILES: usize = 5;
const FILE_BYTES: usize = 100_000;
const LINES: usize = 20;
/// Each keystroke keeps its best time, so that the worst is the editor's and not the scheduler's.
const ROUNDS: usize = 3;

/// A change within one line, which the text has had already.
struct Edit {
    old: Range<usize>,
    new_len: usize,
    row: usize,
    /// The offsets of that line, after the change.
    line: Range<usize>,
}

/// Replaces `old` in the line `row`, and gives the seconds that `editor` then takes.
fn change(editor: &mut Editor, rope: &mut Rope, row: usize, old: Range<usize>, new: &str) -> f64 {
    let [start, end] = [old.start, old.end].map(|offset| rope.byte_to_char(offset));
    rope.remove(start..end);
    rope.insert(start, new);
    let edit = Edit { old, new_len: new.len(), row, line: line(rope, row) };
    let clock = Instant::now();
    editor.edit(rope, &edit);
    clock.elapsed().as_secs_f64()
}

fn line(rope: &Rope, row: usize) -> Range<usize> {
    rope.line_to_byte(row)..rope.line_to_byte(row + 1)
}

/// Empties lines all over `file` and types them again, in a text of so many `copies` of it. Gives the
/// seconds of each keystroke.
fn replay(file: &str, copies: usize) -> Vec<f64> {
    let lines: Vec<_> =
        file.lines().enumerate().filter(|(_, text)| !text.trim().is_empty()).collect();
    let mut rope = Rope::from_str(&file.repeat(copies));
    let (mut editor, mut best) = (Editor::new(&rope), Vec::<f64>::new());
    for _ in 0..ROUNDS {
        let mut seconds = Vec::new();
        for part in 0..LINES {
            let middle = |len: usize| (2 * part + 1) * len / (2 * LINES);
            let (row, text) = lines[middle(lines.len())];
            let row = row + middle(copies) * file.lines().count();
            let (start, before) =
                (line(&rope, row).start, editor.describe(&rope, line(&rope, row)));
            change(&mut editor, &mut rope, row, start..start + text.len(), "");
            for (at, key) in text.char_indices() {
                let key = &text[at..at + key.len_utf8()];
                seconds.push(change(&mut editor, &mut rope, row, start + at..start + at, key));
            }
            assert_eq!(editor.describe(&rope, line(&rope, row)), before, "line {}", row + 1);
        }
        best.resize(seconds.len(), f64::INFINITY);
        best.iter_mut().zip(seconds).for_each(|(best, new)| *best = best.min(new));
    }
    best
}

/// `INPUT COPIES`: prints the seconds of each keystroke, in the files that are nearest to 100 kB.
fn main() {
    let [_, input, copies] = &std::env::args().collect::<Vec<_>>()[..] else {
        panic!("usage: INPUT COPIES")
    };
    let input = std::fs::read_to_string(input).unwrap();
    let mut files: Vec<_> = input.split("\0\0").filter(|file| file.ends_with('\n')).collect();
    files.sort_by_key(|file| file.len().abs_diff(FILE_BYTES));
    for file in &files[..FILES] {
        replay(file, copies.parse().unwrap()).iter().for_each(|seconds| println!("{seconds}"));
    }
}
