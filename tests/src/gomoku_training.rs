//! `boyi-train gomoku`, in rounds of the smallest size.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::process::program;

/// Whether the run succeeded, and what it reported.
fn train(work: &Path, rounds: &str) -> (bool, String) {
    let options = "--threads 1 gomoku --from-scratch --shards 1 --nodes 100 --pairs 4 --rounds";
    let mut command = program("boyi-train");
    command.args(options.split(' ')).args([rounds, "--work"]).arg(work);
    let ended = command.output().unwrap();
    (ended.status.success(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_stopped_run_goes_on_as_an_unbroken_one_does() {
    let [stopped, unbroken] = [(); 2].map(|()| tempdir().unwrap());
    let in_two_parts = train(stopped.path(), "1").1 + &train(stopped.path(), "2").1;
    assert!(in_two_parts.contains("round 2: held-out losses"), "{in_two_parts}");
    assert_eq!(train(unbroken.path(), "2"), (true, in_two_parts));
    let weights = |work: &Path| fs::read(work.join("weights.bin")).unwrap();
    assert!(weights(stopped.path()) == weights(unbroken.path()));
}

#[test]
fn a_damaged_shard_is_named() {
    let work = tempdir().unwrap();
    fs::create_dir(work.path().join("round-1")).unwrap();
    fs::write(work.path().join("round-1/000000.shard"), "something else").unwrap();
    let (succeeded, error) = train(work.path(), "1");
    assert!(!succeeded && error.contains("000000.shard"), "{error}");
}
