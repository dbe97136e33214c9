//! Actions that move the cursor, stop the run or ask for the line.

traces! {
    line_of_match_start: "a\n\"b\n\nc\"d\n"
        => "0:a|line:1|line:1|1:\"b\n\nc\"|line:2|0:d|line:4|line:4|3:|line:5" {
        r"[a-z]+" => { self.log(0, lex.text()); self.log("line", lex.line()) }
        r#""[^"]*""# => { self.log(1, lex.text()); self.log("line", lex.line()) }
        r"\n" => self.log("line", lex.line()),
        eof => { self.log(3, lex.text()); self.log("line", lex.line()) }
    }

    stop_skips_rest_and_eof: "go quit now" => "0:go|0:quit" {
        r"[a-z]+" => { self.log(0, lex.text()); if lex.text() == "quit" { lex.stop() } }
        r" " => (),
        eof => self.log(2, lex.text()),
    }

    less_rescans_the_tail: "foobar" => "0:foobar|0:foo|1:bar" {
        r"foobar" => { self.log(0, lex.text()); lex.less(3); self.log(0, lex.text()) }
        r"[a-z]+" => self.log(1, lex.text()),
    }

    more_joins_matches: "a\"b\nc\"d" => "3:a|2:\"b\nc\"|line:1|3:d" {
        exclusive Str;
        r#"""# => { lex.more(); lex.begin(Str) }
        <Str> r#"[^"]"# => lex.more(),
        <Str> r#"""# => { self.log(2, lex.text()); self.log("line", lex.line()); lex.end() }
        r"[a-z]" => self.log(3, lex.text()),
    }

    more_then_less: "x-abcyz!" => "0:x-|1:x-abc|1:x-a|2:bc|4:yz!" {
        r"x-" => { self.log(0, lex.text()); lex.more() }
        r"abc" => { self.log(1, lex.text()); lex.less(3); self.log(1, lex.text()) }
        r"[a-c]+" => self.log(2, lex.text()),
        r"yz" => { lex.less(1); lex.more() }
        r"z!" => self.log(4, lex.text()),
    }

    more_then_unmatched: "aa!bab" => "0:a|0:aa|?:!|1:b|0:a|1:ab" {
        r"a" => { self.log(0, lex.text()); lex.more() }
        r"b" => self.log(1, lex.text()),
    }

    push_text_is_read_next: "x@cd!2" => "2:x|0:@|2:abcd|1:!|0:@|2:ab|3:12" {
        r"@" => { self.log(0, lex.text()); lex.push_text("ab") }
        r"!" => { self.log(1, lex.text()); lex.push_text("1"); lex.push_text("@") }
        r"[a-z]+" => self.log(2, lex.text()),
        r"[0-9]+" => self.log(3, lex.text()),
    }

    first_line_numbers: "a\n{b\n}c\n\nd" => "1:a|line:1|0:{b\n}|line:2|1:c|line:3|1:d|line:5" {
        #![lexlane(first_match)]
        r"\{[^}]*\}" => { self.log(0, lex.text()); self.log("line", lex.line()) }
        r"[a-z]+" => { self.log(1, lex.text()); self.log("line", lex.line()) }
        r"\n" => (),
    }

    input_counts_characters: "\\é#€\nbc#def" => "0:\\|input:é|1:#|input:€\nb|2:c|1:#|input:def" {
        #![lexlane(first_match)]
        r"\\" => { self.log(0, lex.text()); self.log("input", lex.input(1)) }
        r"#" => { self.log(1, lex.text()); self.log("input", lex.input(3)) }
        r"[a-z]" => self.log(2, lex.text()),
    }

    unput_gives_back: "ab12é€" => "0:ab1|1:12|2:é€|?:€" {
        #![lexlane(first_match)]
        r"[a-z]+[0-9]" => { self.log(0, lex.text()); lex.unput(1) }
        r"[0-9]+" => self.log(1, lex.text()),
        r"é€" => { self.log(2, lex.text()); lex.unput(1) }
    }

    unput_stops_at_match_start: "abcd" => "2:a|0:bc|1:bcd" {
        #![lexlane(first_match)]
        exclusive A;
        r"bc" => { self.log(0, lex.text()); lex.begin(A); lex.unput(9) }
        <A> r"[a-z]+" => { self.log(1, lex.text()); lex.end() }
        r"a" => self.log(2, lex.text()),
    }

    first_stop: "ab.cd" => "1:a|1:b|0:." {
        #![lexlane(first_match)]
        r"\." => { self.log(0, lex.text()); lex.stop() }
        r"[a-z]" => self.log(1, lex.text()),
    }

    input_past_the_end: "a#b" => "1:a|0:#|input:b" {
        #![lexlane(first_match)]
        r"#" => { self.log(0, lex.text()); self.log("input", lex.input(3)) }
        r"[a-z]" => self.log(1, lex.text()),
    }
}
