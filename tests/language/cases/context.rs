//! Trailing context and assertions.

traces! {
    trailing_fixed: "f(x)1..2." => "0:f|?:(|1:x|?:)|2:1|?:.|?:.|3:2." {
        r"[a-z]+" / r"\(" => self.log(0, lex.text()),
        r"[a-z]+" => self.log(1, lex.text()),
        r"\d+" / r"\.\." => self.log(2, lex.text()),
        r"\d+\.?" => self.log(3, lex.text()),
    }

    trailing_counts_toward_length: "abcdabcxy" => "1:a|?:b|?:c|?:d|0:abc|3:x|?:y" {
        r"abc" => self.log(0, lex.text()),
        r"a" / r"bcd" => self.log(1, lex.text()),
        r"a" / r"bc" => self.log(2, lex.text()),
        r"x" / r"y" => self.log(3, lex.text()),
        r"xy" => self.log(4, lex.text()),
    }

    trailing_variable_both: "ab  == cd e=" => "0:ab|2:==|1:cd|0:e|2:=" {
        r"[a-z]+" / r" *=+" => self.log(0, lex.text()),
        r"[a-z]+" => self.log(1, lex.text()),
        r"=+" => self.log(2, lex.text()),
        r" " => (),
    }

    trailing_head_gives_back: "aaaabab" => "0:aaa|1:a|2:b|1:a|2:b" {
        r"a+" / r"ab" => self.log(0, lex.text()),
        r"a" => self.log(1, lex.text()),
        r"b" => self.log(2, lex.text()),
    }

    line_start_anchor: "#a #b\n#c\n #d" => "0:#a|1:#|2:b|0:#c|1:#|2:d" {
        r"(?m:^)#[a-z]+" => self.log(0, lex.text()),
        r"#" => self.log(1, lex.text()),
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \n]+" => (),
    }

    first_lookahead: "ab:cd" => "0:ab|?::|1:c|1:d" {
        #![lexlane(first_match)]
        r"[a-z]+" / r":" => self.log(0, lex.text()),
        r"[a-z]" => self.log(1, lex.text()),
    }

    word_boundary_across_tokens: "12px 3 px" => "0:12|2:px|0:3|1:px" {
        r"[0-9]+" => self.log(0, lex.text()),
        r"\bpx" => self.log(1, lex.text()),
        r"\Bpx" => self.log(2, lex.text()),
        r"[ \n]" => (),
    }

    not_word_boundary_at_end: "aa ab a" => "0:a|1:a|0:a|2:b|1:a" {
        r"a\B" => self.log(0, lex.text()),
        r"a\b" => self.log(1, lex.text()),
        r"b" => self.log(2, lex.text()),
        r"[ \n]" => (),
    }

    line_anchors_and_end_of_input: "aa\naa a\n aa" => "0:aa|2:a|3:a|1:a|3:a|1:a" {
        r"(?m:^)a+(?m:$)" => self.log(0, lex.text()),
        r"a(?m:$)" => self.log(1, lex.text()),
        r"(?m:^)a" => self.log(2, lex.text()),
        r"a" => self.log(3, lex.text()),
        r"[ \n]" => (),
    }

    line_end_at_end_of_input: "aa\naa" => "1:a|0:a|1:a|0:a" {
        r"a(?m:$)" => self.log(0, lex.text()),
        r"a" => self.log(1, lex.text()),
        r"\n" => (),
    }

    line_end_adds_no_length: "ab\n" => "0:ab" {
        r"ab" => self.log(0, lex.text()),
        r"ab(?m:$)" => self.log(1, lex.text()),
        r"\n" => (),
    }

    line_start_after_less: "a\nb" => "0:a\nb|1:b" {
        r"a\nb" => { self.log(0, lex.text()); lex.less(2) }
        r"(?m:^)b" => self.log(1, lex.text()),
        r"b" => self.log(2, lex.text()),
    }

    trailing_overlapping_head_and_tail: "zxxy" => "0:zx|1:x|1:y" {
        r"zx*" / r"xy*" => self.log(0, lex.text()),
        r"[xy]" => self.log(1, lex.text()),
    }

    first_word_boundary_looks_back: "xab ab abx" => "1:x|1:a|1:b|0:ab|1:a|1:b|1:x" {
        #![lexlane(first_match)]
        r"\bab\b" => self.log(0, lex.text()),
        r"[a-z]" => self.log(1, lex.text()),
        r" " => (),
    }

    word_boundary_unicode: "éon on oné" => "1:é|1:o|1:n|0:on|1:o|1:n|1:é" {
        r"\bon\b" => self.log(0, lex.text()),
        r"\p{L}" => self.log(1, lex.text()),
        r"[ \n]" => (),
    }
}
