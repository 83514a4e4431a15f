//! `boyi-train reversi-network`, in rounds of the smallest size.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::process::program;

/// Whether the run succeeded, and what it reported of its rounds or of a fault.
fn train(work: &Path, more: &str) -> (bool, String) {
    let options =
        "--threads 1 reversi-network --work . --shards 2 --depth 1 --solved 6 --probcut 0";
    let mut command = program("boyi-train");
    let ended = command.args(options.split(' ').chain(more.split(' '))).current_dir(work).output();
    let ended = ended.unwrap();
    let report = String::from_utf8(ended.stderr).unwrap();
    (ended.status.success(), report.lines().filter(|line| !line.starts_with("wrote")).collect())
}

#[test]
fn a_stopped_run_goes_on_as_an_unbroken_one_does() {
    let [stopped, unbroken] = [(); 2].map(|()| tempdir().unwrap());
    let in_two_parts =
        train(stopped.path(), "--rounds 1").1 + &train(stopped.path(), "--rounds 2").1;
    assert!(in_two_parts.contains("round 2: the held-out error"), "{in_two_parts}");
    assert_eq!(train(unbroken.path(), "--rounds 2"), (true, in_two_parts));
    let weights = |work: &Path| fs::read(work.join("weights.bin")).unwrap();
    assert!(weights(stopped.path()) == weights(unbroken.path()));
}

#[test]
fn a_damaged_shard_or_a_bad_rate_is_named() {
    let work = tempdir().unwrap();
    fs::create_dir(work.path().join("round-1")).unwrap();
    fs::write(work.path().join("round-1/000001.shard"), "something else").unwrap();
    for (options, cause) in [("--rounds 1", "000001.shard"), ("--rate nan", "--rate")] {
        let (succeeded, error) = train(work.path(), options);
        assert!(!succeeded && error.contains(cause), "{error}");
    }
}
