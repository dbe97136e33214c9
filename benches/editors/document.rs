struct Editor(lexlane::Document<Scanner, example::Token>);

impl Editor {
    fn new(rope: &Rope) -> Self {
        Self(lexlane::Document::new(Scanner::new(), rope))
    }

    /// Takes the edit in, and gives out the tokens of its line.
    fn edit(&mut self, rope: &Rope, edit: &Edit) {
        self.0.edit(rope, edit.old.clone(), edit.new_len);
        self.0.tokens(rope, edit.line.clone()).for_each(|item| drop(std::hint::black_box(item)));
    }

    fn describe(&mut self, rope: &Rope, line: Range<usize>) -> String {
        format!("{:?}", Vec::from_iter(self.0.tokens(rope, line)))
    }
}
