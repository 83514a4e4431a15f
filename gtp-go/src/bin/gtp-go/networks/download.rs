//! Fetching a network, and keeping it only if every byte is right.

use std::fs;
use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};

use super::catalogue::Entry;
use super::store::Store;

/// How long a server may keep us waiting, beyond the time for its file at `SLOWEST` bytes a second.
const PATIENCE: Duration = Duration::from_secs(60);
const SLOWEST: u64 = 20_000;

/// Downloads a network from its own folder or from `mirror`, unless the store has it whole.
pub fn get(store: &Store, entry: &Entry, mirror: Option<&str>) -> Result<()> {
    if fs::read(store.path(entry)).is_ok_and(|bytes| check(entry, &bytes).is_ok()) {
        return Ok(());
    }
    let folder = mirror.unwrap_or(entry.folder);
    let address = format!("{}/{}", folder.trim_end_matches('/'), entry.file);
    let bytes = fetch(&address, entry).with_context(|| format!("cannot download {address}"))?;
    store.save(store.path(entry), &bytes)
}

fn fetch(address: &str, entry: &Entry) -> Result<Vec<u8>> {
    // This fails only if it has been done before.
    #[expect(deprecated, reason = "ring lacks post-quantum secrecy, but these files are public")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let request = (ureq::get(address).config())
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE))
        .timeout_recv_body(Some(PATIENCE + Duration::from_secs(entry.bytes / SLOWEST)));
    let body = request.build().call()?.into_body().into_reader().take(entry.bytes + 1);

    let style = ProgressStyle::with_template(
        "{wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left",
    )?;
    let progress = ProgressBar::new(entry.bytes).with_style(style);
    let mut bytes = Vec::with_capacity(entry.bytes as usize + 1);
    let outcome = progress.wrap_read(body).read_to_end(&mut bytes);
    outcome.with_context(|| format!("it broke off after {} bytes", bytes.len()))?;
    check(entry, &bytes).map(|()| bytes)
}

fn check(entry: &Entry, bytes: &[u8]) -> Result<()> {
    let (length, expected) = (bytes.len() as u64, entry.bytes);
    ensure!(length >= expected, "it has only {length} of the network's {expected} bytes");
    ensure!(length == expected, "it is longer than the network's {expected} bytes");
    let sum: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    ensure!(sum == entry.sha256, "it is damaged: its SHA-256 is {sum}, not {}", entry.sha256);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    /// The checksum is the example in the standard, FIPS 180.
    const ABC: Entry = Entry {
        name: "abc",
        about: "",
        folder: "nowhere",
        file: "abc.bin.gz",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    };

    /// The address of a folder on loopback that answers one request, if it is for `ABC`.
    fn mirror(status: &'static str, length: usize, body: &'static str) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/nets/", listener.local_addr().unwrap());
        thread::spawn(move || {
            let (mut client, _) = listener.accept().unwrap();
            let lines = BufReader::new(&client).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            assert_eq!(request[0], "GET /nets/abc.bin.gz HTTP/1.1");
            write!(client, "HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
        });
        address
    }

    #[test]
    fn a_network_is_fetched_once_and_again_if_it_has_been_damaged() {
        let home = tempfile::tempdir().unwrap();
        let store = Store { folder: home.path().join("围棋 networks") };
        get(&store, &ABC, Some(&mirror("200 OK", 3, "abc"))).unwrap();
        get(&store, &ABC, None).unwrap();
        fs::write(store.path(&ABC), "abd").unwrap();
        get(&store, &ABC, Some(&mirror("200 OK", 3, "abc"))).unwrap();
        assert_eq!(fs::read(store.path(&ABC)).unwrap(), b"abc");
        assert_eq!(fs::read_dir(&store.folder).unwrap().count(), 1);
    }

    #[test]
    fn a_bad_download_names_its_fault_and_leaves_nothing() {
        let home = tempfile::tempdir().unwrap();
        let store = Store { folder: home.path().join("networks") };
        for (mirror, cause) in [
            (mirror("200 OK", 3, "abd"), "it is damaged"),
            (mirror("200 OK", 3, "ab"), "broke off after 2 bytes"),
            (mirror("200 OK", 2, "ab"), "only 2 of the network's 3 bytes"),
            (mirror("200 OK", 5, "abcde"), "longer than"),
            (mirror("404 Not Found", 0, ""), "404"),
            ("not an address".to_owned(), "cannot download not an address"),
        ] {
            let error = format!("{:#}", get(&store, &ABC, Some(&mirror)).unwrap_err());
            assert!(error.contains(cause), "{error}");
            assert!(!store.folder.exists());
        }
    }
}
