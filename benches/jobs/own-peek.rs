macro_rules! with_peek { ($run:expr) => { $run }; }
