//! The reject cascade.

traces! {
    reject_same_length_next_rule: "frob frobs" => "0:frob|1:frob|1:frobs" {
        r"frob" => { self.log(0, lex.text()); reject!() }
        r"[a-z]+" => self.log(1, lex.text()),
        r" " => (),
    }

    reject_shorter_match: "abbbc" => "0:abbb|0:abb|0:ab|1:b|1:b|?:c" {
        r"ab+" => {
            self.log(0, lex.text());
            if lex.text() == "abbb" { reject!() }
            if lex.text() == "abb" { reject!() }
        }
        r"b" => self.log(1, lex.text()),
    }

    reject_full_cascade: "abc" => "2:abc|3:abc|1:ab|3:ab|0:a|3:a|?:a|3:bc|3:b|?:b|3:c|?:c" {
        r"a" => { self.log(0, lex.text()); reject!() }
        r"ab" => { self.log(1, lex.text()); reject!() }
        r"abc" => { self.log(2, lex.text()); reject!() }
        r"[a-c]+" => { self.log(3, lex.text()); reject!() }
    }

    reject_keeps_condition_change: "bab" => "?:b|0:ab|1:a|conditions:Initial,A|2:b" {
        inclusive A;
        r"ab" => { self.log(0, lex.text()); lex.begin(A); reject!() }
        r"a" => { self.log(1, lex.text()); self.stack(lex.conditions()) }
        <A> r"b" => self.log(2, lex.text()),
    }

    reject_with_trailing_context: "abc" => "0:a|1:abc|2:ab|3:a|?:b|?:c" {
        r"a" / r"bc" => { self.log(0, lex.text()); reject!() }
        r"abc" => { self.log(1, lex.text()); reject!() }
        r"ab" => { self.log(2, lex.text()); reject!() }
        r"a" => self.log(3, lex.text()),
    }

    reject_shorter_trailing_context: "abbb" => "0:a|0:a|1:abb|0:a|2:a|?:b|?:b|?:b" {
        r"a" / r"b+" => { self.log(0, lex.text()); reject!() }
        r"abb" => { self.log(1, lex.text()); reject!() }
        r"a" => self.log(2, lex.text()),
    }

    reject_keeps_more: "abb" => "0:ab|1:a|2:ab|2:b" {
        r"ab" => { self.log(0, lex.text()); lex.more(); reject!() }
        r"a" => self.log(1, lex.text()),
        r"b" => self.log(2, lex.text()),
    }

    count_by_reject: "ab\nc\n" => "1:a|1:b|0:\n|1:\n|1:c|0:\n|1:\n" {
        #![lexlane(first_match)]
        r"\n" => { self.log(0, lex.text()); reject!() }
        r"(?s:.)" => self.log(1, lex.text()),
    }

    captures_after_reject: "abxyz" => "a=a|b=b|a=x|b=y|a=xyz|b=" {
        #![lexlane(first_match)]
        r"(?<a>[a-z])(?<b>[a-z])" => {
            self.group("a", a);
            self.group("b", b);
            if lex.text() == "xy" { reject!() }
        }
        r"(?<a>[a-z]+)(?<b>[0-9])?" => { self.group("a", a); self.group("b", b) }
    }

    first_reject_never_shortens: "aaab" => "0:aaa|?:a|0:aa|1:b" {
        #![lexlane(first_match)]
        r"a+" => { self.log(0, lex.text()); if lex.text() == "aaa" { reject!() } }
        r"b" => self.log(1, lex.text()),
    }

    first_reject_undoes_input: "abcd" => "0:a|input:bc|1:ab|2:c|2:d" {
        #![lexlane(first_match)]
        r"a" => { self.log(0, lex.text()); self.log("input", lex.input(2)); reject!() }
        r"ab" => self.log(1, lex.text()),
        r"[a-z]" => self.log(2, lex.text()),
    }

    first_reject_undoes_unput: "abcd" => "0:abc|1:ab|2:c|2:d" {
        #![lexlane(first_match)]
        r"abc" => { self.log(0, lex.text()); lex.unput(2); reject!() }
        r"ab" => self.log(1, lex.text()),
        r"[a-z]" => self.log(2, lex.text()),
    }

    first_reject_after_end: "'ab12c!" => "0:'|1:a|1:b|3:12|conditions:Initial|?:c|?:!" {
        #![lexlane(first_match)]
        exclusive Word;
        r"'" => { self.log(0, lex.text()); lex.begin(Word) }
        <Word> r"[a-z]" => self.log(1, lex.text()),
        <Word> r"(?s:.)" => { lex.end(); reject!() }
        r"[0-9]+" => { self.log(3, lex.text()); self.stack(lex.conditions()) }
    }

    longest_option_reject_earlier_shorter_rule: "abc" => "2:abc|1:ab|0:a|?:b|?:c" {
        r"a" => self.log(0, lex.text()),
        r"ab" => { self.log(1, lex.text()); reject!() }
        r"abc" => { self.log(2, lex.text()); reject!() }
    }

    reject_after_switch_uses_new_condition: "ab" => "0:ab|2:ab" {
        exclusive A;
        r"ab" => { self.log(0, lex.text()); lex.switch(A); reject!() }
        r"ab" => self.log(1, lex.text()),
        <A> r"ab" => self.log(2, lex.text()),
        <*> r"a" => self.log(3, lex.text()),
    }

    reject_after_switch_starts_over: "abc" => "3:ab|0:abc" {
        exclusive A;
        <A> r"abc" => self.log(0, lex.text()),
        <A> r"ab" => self.log(1, lex.text()),
        <A> r"a" => self.log(2, lex.text()),
        r"ab" => { self.log(3, lex.text()); lex.switch(A); reject!() }
    }

    reject_undoes_input: "abcd" => "0:a|input:bc|1:a|1:b|1:c|1:d" {
        r"a" => { self.log(0, lex.text()); self.log("input", lex.input(2)); reject!() }
        r"[a-z]" => self.log(1, lex.text()),
    }

    longest_option_reject_cascade: "aa" => "0:aa|2:aa|0:a|1:a|0:a|1:a" {
        r"a+" => { self.log(0, lex.text()); reject!() }
        r"a" => self.log(1, lex.text()),
        r"aa" => { self.log(2, lex.text()); reject!() }
    }

    longest_option_reject_next_rule: "ab" => "0:ab|1:ab" {
        r"ab" => { self.log(0, lex.text()); reject!() }
        r"[a-z]+" => self.log(1, lex.text()),
    }
}
