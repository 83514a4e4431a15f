//! `gtp-go gtp` with KataGo's command line and config files.

use std::fs;
use std::path::Path;
use std::process::{Output, Stdio};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::process::{Engine, program};

/// Runs the program in `folder` with no input.
fn launch(folder: &Path, arguments: &str) -> (Output, String) {
    let output = program("gtp-go").current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let remarks = String::from_utf8(output.stderr.clone()).unwrap();
    (output, remarks)
}

fn engine(folder: &Path, arguments: &str) -> Engine {
    let mut command = program("gtp-go");
    Engine::spawn(command.current_dir(folder).args(arguments.split(' ')).stderr(Stdio::null()))
}

#[test]
fn later_files_and_overrides_win_and_includes_are_found_beside_their_file() {
    let folder = tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("sub")).unwrap();
    write(
        "sub/base.cfg",
        "maxVisits = 1\nmaxTime = 1\nlagBuffer = 1\nrules = japanese\nmaxPlayouts=1",
    );
    write(
        "sub/a.cfg",
        "@include base.cfg\nmaxVisits = 2 # two\ndefaultBoardXSize = 9\nkoRule = POSITIONAL",
    );
    write("b.cfg", "maxTime = 3\nlagBuffer = 3\nignoreGTPAndForceKomi = 4");
    let arguments =
        "gtp -config sub/a.cfg -config b.cfg -override-config lagBuffer=0.5,maxPlayouts=";
    let mut engine = engine(folder.path(), arguments);
    let params: Value = serde_json::from_str(&engine.ask("kata-get-params")).unwrap();
    let values =
        ["maxVisits", "maxTime", "lagBuffer", "maxPlayouts"].map(|key| params[key].clone());
    assert_eq!(values, [json!(2), json!(3.0), json!(0.5), json!(1_u64 << 50)]);
    let rules = engine.ask("kata-get-rules");
    assert!(rules.contains("POSITIONAL") && rules.contains("TERRITORY"), "{rules}");
    assert_eq!([engine.ask("is_legal b J19"), engine.ask("is_legal b K1")], ["1", "0"]);
    engine.ask("komi 9");
    assert_eq!(engine.ask("get_komi"), "4");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempdir().unwrap();
    let text = "# 围棋\nmaxVisits = 7\n";
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [windows, mac] =
        ["\r\n", "\r"].map(|end| format!("\u{feff}{}", text.replace('\n', end)).into());
    let gbk = b"# \xce\xa7\xc6\xe5\nmaxVisits = 7".to_vec();
    for bytes in [utf_16, windows, mac, gbk] {
        fs::write(folder.path().join("a.cfg"), bytes).unwrap();
        assert_eq!(engine(folder.path(), "gtp -config a.cfg").ask("kata-get-param maxVisits"), "7");
    }
}

#[test]
fn our_own_options_go_before_the_config() {
    let arguments =
        "gtp -override-config maxVisits=9 --visits 5 --name KataGo -override-version 1.2";
    let mut engine = engine(Path::new("."), arguments);
    let answers =
        ["kata-get-param maxVisits", "name", "version"].map(|command| engine.ask(command));
    assert_eq!(answers, ["5", "KataGo", "1.2"]);
}

#[test]
fn standard_error_says_when_it_is_ready_and_what_it_ignores() {
    let folder = tempdir().unwrap();
    let keys =
        "logDir=x,logErrorsAndWarnings=true,nnMaxBatchSize=8,maxVisits=5,humanSLProfile=rank_5k";
    for (mode, ready) in [("analysis", "ready to begin handling requests"), ("gtp", "GTP ready")] {
        let (output, remarks) =
            launch(folder.path(), &format!("{mode} -human-model h -override-config {keys}"));
        assert!(output.status.success() && output.stdout.is_empty());
        assert!(remarks.lines().last().unwrap().contains(ready), "{remarks}");
        assert!(remarks.contains("here: humanSLProfile, log*, nnMaxBatchSize\n"), "{remarks}");
        assert!(!remarks.to_lowercase().contains("error"), "{remarks}");
    }
    assert!(launch(folder.path(), "version").0.stdout.starts_with(b"KataGo-compatible Boyi v"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_bad_config_is_refused_with_its_line_and_cause() {
    let folder = tempdir().unwrap();
    let (large, many) =
        ("#".repeat(2 << 20), (0..=10_000).map(|n| format!("k{n}=1\n")).collect::<String>());
    for (text, cause) in [
        ("\nmaxVisits 5", "a.cfg, line 2: expected KEY = VALUE, not maxVisits 5"),
        ("wideRootNoise = 0,04", "a.cfg, line 1: bad wideRootNoise 0,04: expected a number"),
        ("maxVisits = 1.000", "line 1: bad maxVisits 1.000"),
        ("maxVisits = 5\nmaxVisits = 6", "line 2: maxVisits has had another value"),
        ("numSearchThreads = 0", "from 1 to 16384"),
        ("@include a.cfg", "included twice"),
        ("@include missing.cfg", "cannot read missing.cfg"),
        (&large, "at most 1 MiB"),
        (&many, "more than 10000 keys"),
    ] {
        fs::write(folder.path().join("a.cfg"), text).unwrap();
        for mode in ["analysis", "gtp"] {
            let (output, remarks) = launch(folder.path(), &format!("{mode} -config a.cfg"));
            assert!(output.status.code() == Some(1) && remarks.contains(cause), "{remarks}");
        }
    }
    assert!(launch(folder.path(), "analysis -model missing").1.contains("error: "));
}

#[test]
fn a_cancellable_search_ends_on_input_and_leaves_the_board_alone() {
    let mut engine = Engine::start("gtp-go", "--move-time 1000 --visits 1000000000");
    engine.send("kata-search_cancellable b\n");
    assert_eq!(engine.reply(), "= cancelled");
    engine.send("kata-search_analyze_cancellable w 1");
    assert!(engine.line() == "=" && engine.line().starts_with("info move "));
    engine.send("move_history");
    assert!(engine.reply().ends_with("play cancelled"));
    assert_eq!(engine.reply(), "= ");
}

#[test]
fn with_gnugos_manner_loadsgf_names_the_side_to_move() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), "(;SZ[9];B[cc];W[gg])").unwrap();
    let mut engine = engine(folder.path(), "--gnugo");
    assert_eq!([engine.ask("loadsgf a.sgf 2"), engine.ask("loadsgf a.sgf")], ["white", "black"]);
    engine.ask("loadsgf a.sgf 0");
    assert_eq!(engine.ask("move_history"), "white G3\nblack C7");
}
