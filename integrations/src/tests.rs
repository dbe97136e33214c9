use lexlane::Error;

use crate::Expr::{self, Add, Call, Int, Mul, Name};
use crate::{with_chumsky, with_lalrpop, with_winnow};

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
