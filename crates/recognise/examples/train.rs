//! Writes `src/weights.bin` anew. Run it after any change to the examples, the features or the network.

const ACTORS: u32 = 50_000;

fn main() -> std::io::Result<()> {
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/weights.bin"), vscc_recognise::train(ACTORS))
}
