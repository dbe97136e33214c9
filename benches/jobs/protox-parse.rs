/// Parses a file of Protocol Buffers, and takes the name and the size of each message.
pub fn run(piece: &mut Piece) -> Tally {
    let mut tally = Tally::default();
    let file = published::parse("input.proto", piece.text).expect("the file is valid");
    for message in &file.message_type {
        tally.token(0, 0..message.field.len());
        tally.text(message.name());
    }
    for place in file.source_code_info.iter().flat_map(|info| &info.location) {
        place.span.iter().for_each(|&number| tally.value(number as u64));
    }
    tally
}
