/// Prints the seconds of the quickest of some builds of the grammar.
fn main() {
    let seconds = |_| {
        let clock = std::time::Instant::now();
        std::hint::black_box(build());
        clock.elapsed().as_secs_f64()
    };
    println!("{}", (0..100).map(seconds).fold(f64::INFINITY, f64::min));
}
