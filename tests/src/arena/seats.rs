//! Matches in games for one, and for more than two.

use tempfile::tempdir;

use super::{assert_contains, files, refusal};

#[test]
fn a_puzzle_has_no_matches() {
    let folder = tempdir().unwrap();
    for engines in ["klotski-proto", "klotski-proto|klotski-proto"] {
        let error = refusal(&folder, &format!("match|klotski|{engines}"));
        assert_contains(&error, "klotski is a puzzle for one, so it has no matches");
    }
    assert!(files(folder.path()).is_empty());
}
