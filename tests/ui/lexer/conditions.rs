lexlane::lexer! {
    struct Script;
    type Token = u8;
    exclusive Comment, Text;
    inclusive Text;
    exclusive Initial;

    "/*" => lex.begin(Coment),
    "<<" => { lex.switch(Heredoc); 1 }
    <Commment> {
        "*/" => lex.end(),
        _ => (),
    }
    <Initial, Template> "}" => 2,
}

fn main() {
    let _: Vec<u8> = Script::new().eval("}").unwrap();
    let _ = ScriptCondition::Comment;
}
