//! Generating the built-in fighter and stages, which the editor and Test wait for.

use crate::measure::Times;

const RUNS: usize = 41;

pub fn generate() {
    println!("{:<20}{:>10}", vscc_sample::NAME, Times::after(RUNS, || (), |()| vscc_sample::fighter()));
    for stage in vscc_sample::stages::ALL {
        println!("{:<20}{:>10}", stage.name, Times::after(RUNS, || (), |()| stage.scenery()));
    }
}
