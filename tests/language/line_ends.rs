//! What patterns make of `\r`.

use lexlane::lexer;

/// Asserts the text of the first match of each rule on an input.
macro_rules! assert_takes {
    ($([$($options:tt)*] $($rule:literal)/+ on $input:literal => $text:literal,)*) => {$({
        lexer! {
            #[lexlane($($options)*)]
            struct One;
            type Token = usize;
            $($rule)/+ => lex.span().end,
        }
        let end = One::new().tokens($input).next().unwrap().unwrap_or(0);
        assert_eq!(&$input[..end], $text, "{}", stringify!($($rule)/+));
    })*};
}

#[test]
fn a_repeat_that_ends_its_pattern_stops_before_a_return() {
    assert_takes! {
        [] r"#.*" on "#a\r\n" => "#a",
        [] r"#.*" on "#a\rb" => "#a",
        [] r"[^,\n]+" on "a b\r\n" => "a b",
        [] r"[^\S\n]+" on " \t\r\n" => " \t",
        [] r"k=(?<value>(.)*)|;.+" on "k=v\r\n" => "k=v",
        [] r"k(=.{1,9})?" on "k=v\r\n" => "k=v",
        [] r"a(,[^,\n]*)*" on "a,b,c\r\n" => "a,b,c",
        [] r"((?-R)x)#.*" on "x#\r\n" => "x#",
    }
}

#[test]
fn other_dots_and_classes_take_a_return() {
    assert_takes! {
        [] r"#.*\n" on "#a\r\nb" => "#a\r\n",
        [] r"(.|\n)+" on "a\r\nb" => "a\r\nb",
        [] r"\\." on "\\\r" => "\\\r",
        [] r"(?s)#.*" on "#\r\n" => "#\r\n",
        [] r"[^,]+" on "a\r\n" => "a\r\n",
        [] r"[ \r]+" on " \r\n" => " \r",
        [] r"(\n?#.*)+" on "#\r\n#\r\n#" => "#\r\n#\r\n#",
        [] r"#.*" / '\n' on "#a\r\n" => "#a\r",
        [bytes] r"#.*" on "#a\r\n" => "#a\r",
    }
}

#[test]
fn clearing_the_flag_gives_the_meaning_of_the_regex_crate() {
    assert_takes! {
        [] r"(?-R)#.*" on "#a\r\n" => "#a\r",
        [] r"x(?-R)|[^,\n]+" on "a\r\n" => "a\r",
        [] r"(?-R)a\r?$" on "a\r\n" => "a\r",
        [] r"a\r?$" on "a\r\n" => "a",
        [bytes] r"a\r?$" on "a\r\n" => "a",
        [] r"(?-R)a\r(^b)?" on "a\rb" => "a\r",
    }
}

#[test]
fn a_definition_ends_a_pattern_only_where_it_is_used_last() {
    lexer! {
        struct Settings;
        type Token<'s> = &'s str;
        let rest = r"(?x) .*  # up to the end of the line";
        r"\w+=(?<value>{rest})" => value,
        r";{rest}\n" | r"\r?\n" => (),
    }
    assert_eq!(items!(Settings::new(), "a=b c\r\n;old\r\nd=e\r\n"), "b c e");
}
