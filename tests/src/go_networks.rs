//! `gtp-go networks`, and the default network. Whole downloads are tested beside their code, since
//! no published network comes with the tests.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use crate::process::program;

const SMALL: &str = "networks/g170-b6c96-s175395328-d26788732.bin.gz";

/// Whether it succeeded, and what it wrote to standard output and to standard error.
fn run(home: &Path, arguments: &str) -> (bool, String, String) {
    let mut command = program("gtp-go");
    command.env("BOYI_HOME", home).env("NO_PROXY", "*").env("RUST_LOG", "gtp_go::model=info");
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

/// A home in which a tiny network stands in for b6c96.
fn home_with_a_download() -> (tempfile::TempDir, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(SMALL);
    fs::create_dir(file.parent().unwrap()).unwrap();
    let tiny = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/network/format-8.txt.gz");
    fs::copy(tiny, &file).unwrap();
    (home, file)
}

fn plays_with_the_built_in(home: &Path, arguments: &str) -> bool {
    let (success, _, log) = run(home, arguments);
    assert!(success, "{log}");
    log.contains("network boyi-")
}

#[test]
fn playing_and_listing_write_nothing() {
    let home = tempfile::tempdir().unwrap();
    assert!(plays_with_the_built_in(home.path(), ""));
    let (_, list, _) = run(home.path(), "networks");
    assert!(list.starts_with("* builtin") && !list.contains("downloaded"), "{list}");
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn the_default_is_chosen_overridden_and_removed() {
    let (home, file) = home_with_a_download();
    let home = home.path();
    assert!(plays_with_the_built_in(home, ""));
    assert!(!plays_with_the_built_in(home, "--model b6c96"));

    assert!(run(home, "networks use b6c96").0);
    assert!(run(home, "networks").1.contains("* b6c96"));
    assert!(!plays_with_the_built_in(home, ""));
    assert!(plays_with_the_built_in(home, "--model builtin"));
    assert!(run(home, "networks use builtin").0);
    assert!(plays_with_the_built_in(home, ""));

    assert!(run(home, "networks use b6c96").0 && run(home, "networks remove b6c96").0);
    assert!(!file.exists() && run(home, "networks").1.starts_with("* builtin"));
}

#[test]
fn a_lost_default_is_reported_and_the_built_in_network_plays() {
    let (home, file) = home_with_a_download();
    assert!(run(home.path(), "networks use b6c96").0);
    let reports = |cause: &str| {
        let (success, replies, log) = run(home.path(), "");
        assert!(success && replies.is_empty());
        assert!(log.contains(cause) && log.contains("playing with the built-in network"), "{log}");
    };
    fs::write(&file, &fs::read(&file).unwrap()[..300]).unwrap();
    reports("would repair b6c96");
    fs::remove_file(&file).unwrap();
    reports("b6c96 is not there");
    fs::write(file.with_file_name("default.json"), r#"{"version": 2}"#).unwrap();
    reports("its version is 2");
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_default() {
    let (home, _) = home_with_a_download();
    assert!(run(home.path(), "networks use b6c96").0);
    let mirror = TcpListener::bind("127.0.0.1:0").unwrap();
    let get = format!("networks get b10c128 --from http://{}", mirror.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut client, _) = mirror.accept().unwrap();
        assert!(client.read(&mut [0; 4096]).unwrap() > 0);
        client.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\npage").unwrap();
    });
    for (arguments, cause) in [
        (get.as_str(), "only 4 of the network's 11138361 bytes"),
        ("networks get b7", "the names are builtin, b6c96"),
        ("networks use b10c128", "`gtp-go networks get b10c128` downloads it"),
        ("--model b10c128", "`gtp-go networks get b10c128` downloads it"),
        ("networks remove b10c128", "has not been downloaded"),
        ("networks remove builtin", "part of the program"),
    ] {
        let (success, _, error) = run(home.path(), arguments);
        assert!(!success && error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(fs::read_dir(home.path().join("networks")).unwrap().count(), 2);
    assert!(!plays_with_the_built_in(home.path(), ""));
}
