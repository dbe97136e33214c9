use lexlane::Error;

use crate::Expr::{self, Add, Call, Int, Mul, Name};
use crate::{with_chumsky, with_lalrpop, with_rowan, with_winnow};

type Parse = fn(&str) -> Result<Expr<'_>, Error>;

const PARSERS: [Parse; 3] = [with_lalrpop::parse, with_chumsky::parse, with_winnow::parse];

fn errors(input: &str) -> [String; 3] {
    PARSERS.map(|parse| parse(input).unwrap_err().to_string())
}

#[test]
fn all_give_the_same_tree() {
    let call = Call("max", vec![Int(1), Name("é")]);
    let product = Mul(call.into(), Add(Int(2).into(), Int(3).into()).into());
    let want = Add(Add(Int(4).into(), product.into()).into(), Name("x").into());
    for parse in PARSERS {
        assert_eq!(parse("4 + max(1, é) * (2 + 3) + x").as_ref(), Ok(&want));
        assert_eq!(parse("\u{FEFF}4+max(1,é)\r\n\t*(2+3)+x\r\n").as_ref(), Ok(&want));
    }
}

#[test]
fn the_lexers_errors_come_through() {
    assert_eq!(errors("1 +\n é?"), ["2:3: unexpected character '?'"; 3]);
    assert_eq!(errors(&"9".repeat(30)), ["1:1: number too large to fit in target type"; 3]);
}

#[test]
fn the_parsers_errors_have_lines_and_columns() {
    let chumsky = "2:4: found ')' expected a number, a name, or '('";
    assert_eq!(errors("(é\n + )"), ["2:4: unexpected `)`", chumsky, "2:4: unexpected `)`"]);
    let (end, chumsky) =
        ("1:4: unexpected end of input", "1:4: found end of input expected '*', '+', ',', or ')'");
    assert_eq!(errors("f(1"), [end, chumsky, end]);
}

#[test]
fn rowan_nests_parentheses_and_keeps_errors_as_tokens() {
    let (tree, errors) = with_rowan::parse(") f(1 ?) (");
    let expected = r#"Root@0..10
  Sign@0..1 ")"
  Trivia@1..2 " "
  Name@2..3 "f"
  Parentheses@3..8
    Sign@3..4 "("
    Int@4..5 "1"
    Trivia@5..6 " "
    Error@6..7 "?"
    Sign@7..8 ")"
  Trivia@8..9 " "
  Parentheses@9..10
    Sign@9..10 "("
"#;
    assert_eq!(format!("{tree:#?}"), expected);
    assert_eq!(
        Vec::from_iter(errors.iter().map(Error::to_string)),
        ["1:7: unexpected character '?'"]
    );
}

#[test]
fn rowan_loses_no_byte() {
    let pieces = ["", "\u{FEFF}", "\r\n", "\t", "(", ")", "é", "🦀", "99999999999999999999"];
    let mut inputs = vec![String::new()];
    for _ in 0..4 {
        inputs =
            inputs.iter().flat_map(|input| pieces.map(|piece| format!("{input}{piece}"))).collect();
    }
    for input in inputs {
        assert_eq!(with_rowan::parse(&input).0.to_string(), input);
    }
}
