use tree_sitter::{InputEdit, Parser, Point, Tree};

struct Editor {
    parser: Parser,
    tree: Tree,
}

fn parse(parser: &mut Parser, rope: &Rope, old: Option<&Tree>) -> Tree {
    let mut read = |at, _| {
        rope.get_chunk_at_byte(at)
            .map_or(&[][..], |(chunk, start, ..)| &chunk.as_bytes()[at - start..])
    };
    parser.parse_with_options(&mut read, old, None).unwrap()
}

impl Editor {
    fn new(rope: &Rope) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&grammar::LANGUAGE.into()).unwrap();
        Self { tree: parse(&mut parser, rope, None), parser }
    }

    /// Parses again what the edit has changed. It asks for no nodes.
    fn edit(&mut self, rope: &Rope, Edit { old, new_len, row, line }: &Edit) {
        let point = |offset| Point { row: *row, column: offset - line.start };
        self.tree.edit(&InputEdit {
            start_byte: old.start,
            old_end_byte: old.end,
            new_end_byte: old.start + new_len,
            start_position: point(old.start),
            old_end_position: point(old.end),
            new_end_position: point(old.start + new_len),
        });
        self.tree = parse(&mut self.parser, rope, Some(&self.tree));
    }

    fn describe(&mut self, _: &Rope, line: Range<usize>) -> String {
        self.tree.root_node().descendant_for_byte_range(line.start, line.end).unwrap().to_sexp()
    }
}
