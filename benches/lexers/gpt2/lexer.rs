// How GPT-2 splits text before its byte-pair encoding.

lexlane::lexer! {
    #[lexlane(first_match)]
    struct Scanner;
    type Token = u8;

    r"'(?:[sdmt]|ll|ve|re)" | r" ?\p{L}+" | r" ?\p{N}+" | r" ?[^\s\p{L}\p{N}]+" => 0,
    r"\s+" / !r"\S" => 0,
    r"\s+" => 0,
}

pub fn list(text: &str) -> Vec<String> {
    Scanner::new().tokens(text).spanned().map(|(_, span)| format!("{span:?}")).collect()
}
