macro_rules! with_peek { ($run:expr) => { lexlane::Cursor::new($run) }; }
