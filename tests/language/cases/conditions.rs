//! Conditions, and the end of input in each.

traces! {
    exclusive_comment_and_string: "a/*\"b*/\"/*\\\"c\"d"
        => "6:a|0:/*|2:\"|2:b|1:*/|3:\"|?:/|?:*|4:\\\"|?:c|5:\"|6:d" {
        exclusive Comment, Str;
        r"/\*" => { self.log(0, lex.text()); lex.switch(Comment) }
        <Comment> r"\*/" => { self.log(1, lex.text()); lex.switch(Initial) }
        <Comment> r"(?s:.)" => self.log(2, lex.text()),
        r#"""# => { self.log(3, lex.text()); lex.switch(Str) }
        <Str> r#"\\""# => self.log(4, lex.text()),
        <Str> r#"""# => { self.log(5, lex.text()); lex.switch(Initial) }
        r"[a-z]+" => self.log(6, lex.text()),
    }

    star_and_condition_lists: "!xyza!xyzb!xyz"
        => "0:!|?:x|2:y|5:z|0:!|1:x|?:y|5:z|0:!|1:x|2:y|?:z" {
        inclusive A;
        exclusive B;
        <*> r"!" => self.log(0, lex.text()),
        <A, B> r"x" => self.log(1, lex.text()),
        <Initial, B> r"y" => self.log(2, lex.text()),
        <*> r"a" => lex.switch(A),
        <*> r"b" => lex.switch(B),
        r"z" => self.log(5, lex.text()),
    }

    stack_nested_comments: "a(*b(*c*)d*)e*)"
        => "3:a|conditions:Initial,Comment|conditions:Initial,Comment,Comment|\
            conditions:Initial,Comment|conditions:Initial|3:e|?:*|?:)" {
        exclusive Comment;
        <*> r"\(\*" => { lex.begin(Comment); self.stack(lex.conditions()) }
        <Comment> r"\*\)" => { lex.end(); self.stack(lex.conditions()) }
        <Comment> r"[a-z]" => (),
        r"[a-z]" => self.log(3, lex.text()),
    }

    eof_per_condition: "a\"bc" => "1:a|0:\"|1:bc|3:|conditions:Initial,Str" {
        exclusive Str;
        r#"""# => { self.log(0, lex.text()); lex.begin(Str) }
        <*> r"[a-z]+" => self.log(1, lex.text()),
        <Initial> eof => self.log(2, lex.text()),
        <Str> eof => { self.log(3, lex.text()); self.stack(lex.conditions()) }
    }

    eof_on_empty_input: "" => "1:|line:1" {
        r"a*" => self.log(0, lex.text()),
        eof => { self.log(1, lex.text()); self.log("line", lex.line()) }
    }

    eof_missing_for_condition: "a" => "0:a|1:" {
        inclusive B;
        exclusive A;
        r"a" => { self.log(0, lex.text()); lex.switch(A) }
        <A> eof => { self.log(1, lex.text()); lex.switch(B) }
        <Initial> eof => self.log(2, lex.text()),
    }

    lexclusive: "abcd" => "1:a|0:b|?:c|?:d" {
        #![lexlane(first_match)]
        exclusive Foo;
        <Foo> r"b" => self.log(0, lex.text()),
        r"a" => { self.log(1, lex.text()); lex.begin(Foo) }
        r"(?s:.)" => self.log(2, lex.text()),
    }

    linclusive: "abcd" => "1:a|0:b|2:c|2:d" {
        #![lexlane(first_match)]
        inclusive Foo;
        <Foo> r"b" => self.log(0, lex.text()),
        r"a" => { self.log(1, lex.text()); lex.begin(Foo) }
        r"(?s:.)" => self.log(2, lex.text()),
    }

    first_condition_rule_has_no_priority: "yaxy" => "?:y|2:a|0:x|1:y" {
        #![lexlane(first_match)]
        inclusive A;
        r"x" => self.log(0, lex.text()),
        <A> r"xy?|y" => self.log(1, lex.text()),
        r"a" => { self.log(2, lex.text()); lex.begin(A) }
    }

    first_stack_of_conditions: "a[\"b[c]]\"]]"
        => "4:a|conditions:Initial,Bracket|conditions:Initial,Bracket,Quote|4:b|\
            conditions:Initial,Bracket,Quote,Bracket|4:c|conditions:Initial,Bracket,Quote|?:]|\
            conditions:Initial,Bracket|conditions:Initial|?:]" {
        #![lexlane(first_match)]
        inclusive Bracket, Quote;
        r"\[" => { lex.begin(Bracket); self.stack(lex.conditions()) }
        <Quote> r#"""# => { lex.end(); self.stack(lex.conditions()) }
        r#"""# => { lex.begin(Quote); self.stack(lex.conditions()) }
        <Bracket> r"\]" => { lex.end(); self.stack(lex.conditions()) }
        r"[a-z]" => self.log(4, lex.text()),
    }

    eof_plain_rule_in_exclusive: "a" => "0:a" {
        exclusive A;
        r"a" => { self.log(0, lex.text()); lex.begin(A) }
        eof => self.log(1, lex.text()),
    }

    begin_initial_pushes: "axix" => "conditions:Initial,A|?:x|conditions:Initial,A,Initial|2:x" {
        #![lexlane(first_match)]
        exclusive A;
        r"a" => { lex.begin(A); self.stack(lex.conditions()) }
        <A> r"i" => { lex.begin(Initial); self.stack(lex.conditions()) }
        r"x" => self.log(2, lex.text()),
    }
}
