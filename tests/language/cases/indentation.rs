//! The rules `indent` and `dedent`.

traces! {
    indent_and_dedent: "a\n  b\n  c\n      d\n  e\nf\n" => "2:a|0:|2:b|2:c|0:|2:d|1:|2:e|1:|2:f" {
        indent => self.log(0, lex.text()),
        dedent => self.log(1, lex.text()),
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \t]+" => (),
        r"\n" => (),
    }

    dedent_several_levels: "a\n b\n  c\n   d\n e\n  f\ng\n"
        => "2:a|0:|2:b|0:|2:c|0:|2:d|1:|1:|2:e|0:|2:f|1:|1:|2:g" {
        indent => self.log(0, lex.text()),
        dedent => self.log(1, lex.text()),
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \t]+" => (),
        r"\n" => (),
    }

    dedent_before_eof: "a\n  b\n    c\n" => "2:a|0:|2:b|0:|2:c|1:|1:|5:" {
        indent => self.log(0, lex.text()),
        dedent => self.log(1, lex.text()),
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \t]+" => (),
        r"\n" => (),
        eof => self.log(5, lex.text()),
    }

    indent_tab_stops: "a\n\tb\n        c\n   \td\n\t e\nf\n"
        => "2:a|0:|2:b|2:c|2:d|0:|2:e|1:|1:|2:f" {
        indent => self.log(0, lex.text()),
        dedent => self.log(1, lex.text()),
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \t]+" => (),
        r"\n" => (),
    }

    indent_after_leading_whitespace: " a\n   b c\n d\ne\n"
        => "3: |0:|line:1|2:a|3:   |0:|line:2|2:b|3: |2:c|3: |1:|line:3|2:d|1:|line:4|2:e" {
        indent => { self.log(0, lex.text()); self.log("line", lex.line()) }
        dedent => { self.log(1, lex.text()); self.log("line", lex.line()) }
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \t]+" => self.log(3, lex.text()),
        r"\n" => (),
    }

    indent_off_in_exclusive: "a\n  b(\nc\n      d)\n  e\nf\n"
        => "2:a|0:|2:b|5:(|7:c|7:d|6:)|2:e|1:|2:f" {
        exclusive Paren;
        indent => self.log(0, lex.text()),
        dedent => self.log(1, lex.text()),
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \t]+" => (),
        r"\n" => (),
        <*> r"\(" => { self.log(5, lex.text()); lex.begin(Paren) }
        <Paren> r"\)" => { self.log(6, lex.text()); lex.end() }
        <Paren> r"[a-z]+" => self.log(7, lex.text()),
        <Paren> r"[ \n]" => (),
    }

    dedent_at_eof_without_newline: "a\n  b\n    c" => "2:a|0:|2:b|0:|2:c|1:|1:|5:" {
        indent => self.log(0, lex.text()),
        dedent => self.log(1, lex.text()),
        r"[a-z]+" => self.log(2, lex.text()),
        r"[ \t]+" => (),
        r"\n" => (),
        eof => self.log(5, lex.text()),
    }
}
