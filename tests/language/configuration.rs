//! `#[cfg]` in a lexer.

#![deny(deprecated)]

use lexlane::{lexer, rules};

#[test]
fn each_item_can_be_left_out() {
    rules! {
        #[cfg(false)]
        extra { use no_such_set; }
        #[cfg(true)]
        extra { '+' => 9, #[cfg(false)] '-' => absent() }
    }
    lexer! {
        struct Items { #[cfg(false)] absent: Absent, #[cfg(test)] present: u8 }
        #[cfg(false)]
        type Token = Absent;
        type Token = u8;
        #[cfg(false)]
        pre { absent() }
        #[cfg(false)]
        exclusive Off;
        #[cfg(all(test, not(false)))]
        exclusive On;
        #[cfg(false)]
        let letter = 'x';
        #[cfg(test)]
        let letter = 'y';

        #[cfg(false)]
        'y' => Absent::Token,
        #[cfg(test)]
        #[cfg(false)]
        <Off> { 'z' => absent(), #[cfg(true)] use no_such_set; }
        #[cfg(test)]
        {
            letter => { lex.switch(On); self.present }
            <On> 'z' => { lex.switch(Initial); 2 }
        }
        #[cfg(test)]
        use extra;
        <*> _ => 0,
    }
    assert_eq!(items!(Items::new(1), "xzyyz+-"), "0 0 1 0 2 9 0");
}

#[test]
fn so_can_a_lexer_and_its_options() {
    lexer! {
        #[cfg(false)]
        struct Twin;
        absent => absent(),
    }
    lexer! {
        #[cfg(test)]
        #[cfg_attr(test, lexlane(ignore_case), derive(Clone))]
        #[cfg_attr(false, lexlane(first_match))]
        struct Twin;
        type Token = u8;
        'a' => 1,
        "ab" => 2,
        #[cfg_attr(test, allow(unreachable_rule))]
        'A' => 3,
    }
    assert_eq!(items!(Twin::new().clone(), "ABA"), "2 1");
}
