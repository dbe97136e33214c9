use lexlane::{Lex, Parallel, lexer};

lexer! { struct Field { count: u8 = 0 } type Token = u8; _ => self.count, }
lexer! { struct More; type Token = u8; 'a' => lex.more(), _ => 0, }
lexer! { struct Stop; type Token = u8; 'a' => lex.stop(), _ => 0, }
lexer! { struct Push; type Token = u8; 'a' => lex.push_text("b"), _ => 0, }
lexer! { struct Handed; type Token<'s> = &'s str; _ => { std::hint::black_box(&lex); "" } }
lexer! { struct Indented; type Token = u8; indent => 1, _ => 0, }
lexer! { struct Hooked; type Token = u8; post { println!() } _ => 0, }
lexer! { struct Modal; type Token = u8; inclusive A; 'a' => lex.switch(A), _ => 0, }

// With a second `Lexer`, the messages spell out the path of ours whichever features are on.
pub struct Lexer;

#[derive(Lex)]
#[lexlane(extras = u8)]
enum Extras {
    #[token("a")]
    A,
}

#[derive(Lex)]
#[lexlane(inclusive(Inner))]
enum Conditions {
    #[token("a", then = switch(Inner))]
    A,
}

fn main() {
    let _ = Parallel::new(Field::new().tokens(""));
    let _ = Parallel::new(More::new().tokens(""));
    let _ = Parallel::new(Stop::new().tokens(""));
    let _ = Parallel::new(Push::new().tokens(""));
    let _ = Parallel::new(Handed::new().tokens(""));
    let _ = Parallel::new(Indented::new().tokens(""));
    let _ = Parallel::new(Hooked::new().tokens(""));
    let _ = Parallel::new(Modal::new().tokens(""));
    let _ = Parallel::new(Extras::lexer(""));
    let _ = Parallel::new(Conditions::lexer(""));
}
