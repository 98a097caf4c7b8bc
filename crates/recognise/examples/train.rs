//! Writes `src/poses.bin` and `src/runs.bin` anew. Run it after any change to the examples, the features or the networks.

/// How many made-up sheets each network learns from.
const SHEETS: [u32; 2] = [36_000, 18_000];

fn main() -> std::io::Result<()> {
    let poses = vscc_recognise::train_poses(SHEETS[0]);
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/src/runs.bin"),
        vscc_recognise::train_runs(SHEETS[1], &poses),
    )?;
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/poses.bin"), poses)
}
