//! A false guard withdraws its rule at that place.

use lexlane::lexer;

#[test]
fn its_shorter_matches_are_not_tried() {
    lexer! {
        struct Bytes;
        type Token<'s> = &'s str;
        r"[0-9]+" if lex.text().parse::<u8>().is_ok() => lex.text(),
        ' ' => (),
    }
    assert_eq!(kinds!(Bytes::new(), "30 255"), "30 255");
    assert_eq!(kinds!(Bytes::new(), "300"), "<Unmatched('3') 0..1> 00");
}

#[test]
fn nor_are_its_other_alternatives() {
    lexer! {
        struct Arrows { asked: std::cell::Cell<usize> = 0.into() }
        type Token<'s> = (u8, &'s str);
        "-->" | "--" | r"-+" if self.asked.replace(self.asked.get() + 1) > 9 => (1, lex.text()),
        r"[->]" => (2, lex.text()),
    }
    let mut lexer = Arrows::new();
    assert_eq!(lexer.eval("-->"), Ok(vec![(2, "-"), (2, "-"), (2, ">")]));
    assert_eq!(lexer.asked.get(), 2);
}

#[test]
fn the_other_rules_compete_as_if_it_were_not_there() {
    lexer! {
        struct Words { is_strict: bool }
        type Token<'s> = (u8, &'s str);
        r"[a-z]+!?" if self.is_strict => (1, lex.text()),
        r"[a-z]" => (2, lex.text()),
        r"[a-z]{2}" => (3, lex.text()),
        '!' => (),
    }
    assert_eq!(kinds!(Words::new(true), "abc!"), "(1, abc!)");
    assert_eq!(kinds!(Words::new(false), "abc!"), "(3, ab) (2, c)");
}

#[test]
fn it_stays_withdrawn_while_others_reject() {
    lexer! {
        struct Mixed;
        type Token<'s> = (u8, &'s str);
        r"a+" if lex.text().len() < 3 => (1, lex.text()),
        r"a+" => if lex.text().len() > 1 { reject!() } else { (2, lex.text()) },
    }
    assert_eq!(kinds!(Mixed::new(), "aaa"), "(2, a) (1, aa)");
}

#[test]
fn reject_still_tries_shorter_matches() {
    lexer! {
        struct Bytes;
        type Token = u8;
        r"[0-9]+" => match lex.text().parse::<u8>() {
            Ok(byte) => byte,
            Err(_) => reject!(),
        },
    }
    assert_eq!(kinds!(Bytes::new(), "300"), "30 0");
}
