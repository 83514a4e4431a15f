//! `gtp-go analysis`: KataGo's JSON protocol.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Stdio;
use std::time::Instant;

use serde_json::{Value, json};

use crate::process::{Engine, program};

/// More visits than a test will wait for.
const ENDLESS: u32 = 1_000_000_000;
const ONE_AT_A_TIME: &str = "numAnalysisThreads=1";

struct Client(Engine);

impl Client {
    fn start(keys: &str) -> Client {
        let keys = format!("maxVisits=30,reportAnalysisWinratesAs=BLACK,{keys}");
        let arguments = ["analysis", "-override-config", &keys];
        Client(Engine::spawn(program("gtp-go").args(arguments).stderr(Stdio::null())))
    }

    fn send(&mut self, request: Value) {
        self.0.send(&request.to_string());
    }

    fn read(&mut self) -> Value {
        serde_json::from_str(&self.0.line()).unwrap()
    }

    fn ask(&mut self, changes: Value) -> Value {
        self.send(query(changes));
        self.read()
    }

    /// Starts a search that only `terminate` will end, and waits until it runs.
    fn occupy(&mut self, mut changes: Value) {
        (changes["maxVisits"], changes["firstReportDuringSearchAfter"]) =
            (json!(ENDLESS), json!(0.001));
        assert_eq!(self.ask(changes)["isDuringSearch"], true);
    }

    /// Closes the input, and gives all that is still written before a clean exit.
    fn rest(mut self) -> Vec<Value> {
        let lines = self.0.rest();
        assert!(self.0.exits_cleanly());
        lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Three moves on 9x9, with these fields changed.
fn query(changes: Value) -> Value {
    let mut query = json!({
        "id": "q", "rules": "chinese", "komi": 7.5, "boardXSize": 9, "boardYSize": 9,
        "moves": [["B", "C3"], ["W", "G7"], ["B", "G4"]],
    });
    query.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    query
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn numbers(values: &Value) -> Vec<f64> {
    values.as_array().unwrap().iter().map(number).collect()
}

fn infos(reply: &Value) -> &[Value] {
    reply["moveInfos"].as_array().unwrap_or_else(|| panic!("{reply}"))
}

fn moves(reply: &Value) -> BTreeSet<&str> {
    infos(reply).iter().map(|info| info["move"].as_str().unwrap()).collect()
}

/// Black's wall on C and White's on D, on a board that is 5 wide and 7 high.
fn walls(mut changes: Value) -> Value {
    let stones =
        (1..=7).flat_map(|row| [json!(["B", format!("C{row}")]), json!(["W", format!("D{row}")])]);
    (changes["initialStones"], changes["moves"]) = (stones.collect(), json!([]));
    (changes["boardXSize"], changes["boardYSize"]) = (json!(5), json!(7));
    changes
}

#[test]
fn every_turn_is_answered_once_after_the_input_ends() {
    let mut client = Client::start("numAnalysisThreads=12,numSearchThreads=8");
    client.send(query(json!({"analyzeTurns": [3, 0, 1, 2, 1]})));
    let mut replies = client.rest();
    replies.sort_by_key(|reply| reply["turnNumber"].as_u64());
    let players: Vec<_> = replies.iter().map(|reply| &reply["rootInfo"]["currentPlayer"]).collect();
    assert_eq!(players, ["B", "W", "B", "W"]);
    for reply in &replies {
        let searched = infos(reply).iter().filter(|info| info.get("isSymmetryOf").is_none());
        assert_eq!(searched.map(|info| number(&info["visits"])).sum::<f64>(), 29.0);
        assert!(reply["rootInfo"]["visits"] == 30 && reply["isDuringSearch"] == false);
    }
}

#[test]
fn optional_parts_come_only_when_asked_for_and_the_turn_is_last() {
    let mut client = Client::start("");
    let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    let plain = client.ask(json!({}));
    for (switch, of_moves, added) in [
        ("includePolicy", false, "policy"),
        ("includeOwnership", false, "ownership"),
        ("includeOwnershipStdev", false, "ownershipStdev"),
        ("includeMovesOwnership", true, "ownership"),
        ("includeMovesOwnershipStdev", true, "ownershipStdev"),
        ("includePVVisits", true, "pvEdgeVisits pvVisits"),
        ("includeNoResultValue", true, "noResultValue"),
    ] {
        let reply = client.ask(json!({switch: true}));
        let part = |reply: &Value| keys(if of_moves { &infos(reply)[0] } else { reply });
        assert_eq!(Vec::from_iter(&part(&reply) - &part(&plain)).join(" "), added);
    }
    client.send(query(json!({"maxVisits": 300, "analysisPVLen": 1})));
    let line = client.0.line();
    assert!(line.ends_with(r#","turnNumber":3}"#));
    let reply: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(infos(&reply)[0]["pv"].as_array().unwrap().len(), 2);
}

#[test]
fn the_policy_and_the_raw_values_are_the_networks_own() {
    let mut gtp = Engine::start("gtp-go", "");
    for command in ["boardsize 9", "kata-set-rule ko SIMPLE", "play b E5"] {
        gtp.ask(command);
    }
    let raw = gtp.ask("kata-raw-nn 0");
    let after = |key: &str| {
        raw.split_whitespace().skip_while(|&word| word != key).skip(1).collect::<Vec<_>>()
    };
    let value = |word: &&str| if *word == "NAN" { -1.0 } else { word.parse().unwrap() };
    let policy: Vec<f64> =
        after("policy")[..81].iter().chain(&after("policyPass")[..1]).map(value).collect();

    let mut client = Client::start("nnRandomize=false,ignorePreRootHistory=false");
    let reply = client.ask(json!({"moves": [["B", "E5"]], "includePolicy": true}));
    let given = numbers(&reply["policy"]);
    assert!(given.len() == 82 && given.iter().zip(&policy).all(|(a, b)| (a - b).abs() < 1e-5));
    assert!((number(&reply["rootInfo"]["rawLead"]) + value(&after("whiteLead")[0])).abs() < 1e-4);
    assert!(infos(&reply).iter().any(|info| info.get("isSymmetryOf").is_some()));
    for info in infos(&reply) {
        let mv: common::go::Move = info["move"].as_str().unwrap().parse().unwrap();
        let index = mv.point().map_or(81, |point| (8 - point.row()) * 9 + point.column());
        assert_eq!(number(&info["prior"]), given[index]);
    }
}

#[test]
fn values_and_rows_follow_the_point_of_view_on_a_rectangle() {
    let mut client = Client::start("");
    for (view, sign) in [("BLACK", 1.0), ("WHITE", -1.0), ("SIDETOMOVE", -1.0)] {
        let reply = client.ask(walls(json!({
            "komi": -10, "initialPlayer": "W", "includeOwnership": true,
            "overrideSettings": {"reportAnalysisWinratesAs": view},
        })));
        for values in [&reply["rootInfo"], &infos(&reply)[0]] {
            assert!(sign * number(&values["scoreLead"]) > 0.0, "{reply}");
            assert!(sign * (number(&values["winrate"]) - 0.5) > 0.0, "{reply}");
        }
        // White moves, so its caution is to Black's gain.
        let best = &infos(&reply)[0];
        assert!(sign * (number(&best["utilityLcb"]) - number(&best["utility"])) > 0.0);
        let owners = numbers(&reply["ownership"]);
        assert!(owners.len() == 35 && owners.chunks(5).all(|row| sign * row[1] > 0.0));
    }
}

#[test]
fn hashes_tell_positions_apart_and_know_their_symmetries() {
    let mut client = Client::start("maxVisits=1");
    let mut hashes = |vertex: &str| {
        let root = client.ask(json!({"moves": [["B", vertex]]}))["rootInfo"].take();
        (root["thisHash"].clone(), root["symHash"].clone())
    };
    let [first, same, mirrored, other] = ["C4", "(2,5)", "F7", "C3"].map(&mut hashes);
    assert_eq!(first, same);
    assert!(first.0 != mirrored.0 && first.1 == mirrored.1 && first.1 != other.1);
}

#[test]
fn black_stones_alone_are_a_handicap_that_the_rules_pay_for() {
    let mut client = Client::start("maxVisits=1,nnRandomize=false");
    let mut root = |komi: f64, bonus: &str| {
        let stones = [["B", "C3"], ["B", "G7"], ["B", "C7"]];
        let changes = json!({"moves": [], "initialStones": stones, "komi": komi, "whiteHandicapBonus": bonus});
        client.ask(changes)["rootInfo"].take()
    };
    let paid = root(0.5, "N");
    assert_eq!(paid["currentPlayer"], "W");
    assert_eq!(paid, root(3.5, "0"));
    assert_ne!(paid, root(0.5, "0"));
}

#[test]
fn allowed_and_avoided_moves_hold_to_their_depth() {
    let mut client = Client::start("");
    let list = |player, moves: Value, depth| json!({"player": player, "moves": moves, "untilDepth": depth});
    let allowed = [list("W", json!(["A1"]), 1), list("B", json!(["J9"]), 2)];
    let reply = client.ask(json!({"allowMoves": allowed}));
    assert_eq!((moves(&reply), &infos(&reply)[0]["pv"][1]), (["A1"].into(), &json!("J9")));
    let free = client.ask(json!({}));
    let reply = client.ask(json!({"avoidMoves": [list("W", json!(moves(&free)), 1)]}));
    assert!(!moves(&reply).is_empty() && moves(&reply).is_disjoint(&moves(&free)));
    assert!(infos(&client.ask(json!({"allowMoves": [list("W", json!(["C3"]), 1)]}))).is_empty());
}

#[test]
fn higher_priorities_go_first_and_equal_ones_in_order() {
    let mut client = Client::start(ONE_AT_A_TIME);
    client.occupy(json!({}));
    client.send(query(json!({"id": "a", "analyzeTurns": [0, 1], "priorities": [-1, 7]})));
    client.send(query(json!({"id": "b"})));
    client.send(query(json!({"id": "c", "priority": 7})));
    client.send(json!({"id": "t", "action": "terminate", "terminateId": "q"}));
    let results = client.rest().into_iter().filter(|reply| reply["id"] != "t");
    let order: Vec<_> =
        results.map(|r| format!("{}{}", r["id"].as_str().unwrap(), r["turnNumber"])).collect();
    assert_eq!(order, ["q3", "a1", "c3", "b3", "a0"]);
}

#[test]
fn a_search_without_end_holds_up_no_other_even_on_one_thread() {
    let arguments = ["analysis", "--threads", "1", "-analysis-threads", "2"];
    let mut client = Client(Engine::spawn(program("gtp-go").args(arguments).stderr(Stdio::null())));
    client.occupy(json!({"priority": 9}));
    assert_eq!(client.ask(json!({"id": "short", "maxVisits": 5}))["id"], "short");
}

#[test]
fn reports_grow_until_the_turns_named_are_terminated() {
    let mut client = Client::start(ONE_AT_A_TIME);
    client.occupy(json!({"analyzeTurns": [0, 1, 2], "reportDuringSearchEvery": 0.01}));
    let visits = [(); 3].map(|()| number(&client.read()["rootInfo"]["visits"]));
    assert!(visits.is_sorted());
    let some = json!({"id": "t", "action": "terminate", "terminateId": "q", "turnNumbers": [2]});
    client.send(some.clone());
    client.send(json!({"id": "other", "action": "terminate", "terminateId": "nobody"}));
    client.send(json!({"id": "all", "action": "terminate_all"}));
    let mut replies = client.rest();
    replies.retain(|reply| reply["isDuringSearch"] != true);
    let unsearched =
        |turn| json!({"id": "q", "isDuringSearch": false, "noResults": true, "turnNumber": turn});
    assert_eq!(replies[..2], [unsearched(2), some]);
    assert!(replies.len() == 6 && replies[2]["id"] == "other" && replies.contains(&unsearched(1)));
    assert!(replies.iter().any(|reply| reply["turnNumber"] == 0 && reply["rootInfo"].is_object()));
}

#[test]
fn a_limit_on_time_ends_a_search() {
    let changes = json!({"maxVisits": ENDLESS, "overrideSettings": {"maxTime": 0}});
    assert_eq!(Client::start("").ask(changes)["rootInfo"]["visits"], 1);
}

#[test]
fn quitting_without_waiting_leaves_a_search_unanswered() {
    let arguments = ["analysis", "-quit-without-waiting", "-human-model", "missing.bin.gz"];
    let mut client = Client(Engine::spawn(program("gtp-go").args(arguments).stderr(Stdio::null())));
    client.occupy(json!({}));
    assert_eq!(client.rest(), [] as [Value; 0]);
}

#[test]
fn a_closed_output_ends_the_engine_quietly_while_its_input_is_open() {
    let mut command = program("gtp-go");
    command.arg("analysis").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut engine = command.spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    drop(engine.stdout.take());
    let endless = query(json!({"maxVisits": ENDLESS, "reportDuringSearchEvery": 0.001}));
    writeln!(input, "{endless}").unwrap();
    assert!(engine.wait().unwrap().success());
}

#[test]
fn actions_are_echoed_with_their_answers() {
    let mut client = Client::start("");
    let mut act = |action: &str| {
        client.send(json!({"id": "x", "action": action, "mine": [1]}));
        client.read()
    };
    assert_eq!(act("clear_cache"), json!({"id": "x", "action": "clear_cache", "mine": [1]}));
    assert_eq!(act("query_version")["version"], "1.16.4");
    assert_eq!(act("query_models")["models"][0]["usesHumanSLProfile"], false);
    assert_eq!(act("terminate")["field"], "terminateId");
    assert_eq!(act("dance")["field"], "action");
}

#[test]
fn a_bad_query_gets_an_error_with_its_id_and_field() {
    let mut client = Client::start("");
    let list = |moves, depth| json!([{"player": "B", "moves": [moves], "untilDepth": depth}]);
    let passes = Value::from(vec![json!(["B", "pass"]); 10_001]);
    for (field, value, cause) in [
        ("boardXSize", json!(29), "2 to 19"),
        ("boardYSize", json!(1), "2 to 19"),
        ("komi", Value::Null, "half number"),
        ("moves", json!([["B", "C3"], ["W", "C3"]]), "Illegal move 1: C3 is occupied"),
        ("moves", json!([["B", "K1"]]), "location: K1"),
        ("moves", json!([["B", "(9,0)"]]), "location: (9,0)"),
        ("moves", json!([["green", "A1"]]), "player: green"),
        ("moves", json!(["C3"]), "pairs"),
        ("moves", passes, "at most 10000 moves"),
        ("initialStones", json!([["B", "pass"]]), "no stone"),
        ("initialStones", json!([["B", "A1"], ["W", "A2"], ["W", "B1"]]), "no liberty"),
        ("initialPlayer", json!("X"), "player: X"),
        ("rules", json!("chess"), "unknown rules chess"),
        ("rules", json!({"ko": "NONE"}), "ko cannot be NONE"),
        ("komi", json!(3.75), "half number"),
        ("komi", json!(1e300), "-400 to 400"),
        ("whiteHandicapBonus", json!("2"), "N-1"),
        ("analyzeTurns", json!([4]), "0 to 3"),
        ("priorities", json!([1]), "each entry"),
        ("maxVisits", json!(0), "1 or more"),
        ("maxVisits", json!("9"), "a number"),
        ("includePolicy", json!(1), "true or false"),
        ("reportDuringSearchEvery", json!(0), "from 0.001"),
        ("avoidMoves", list("A1", 0), "untilDepth"),
        ("allowMoves", list("Z1", 1), "location: Z1"),
        (
            "overrideSettings",
            json!({"wideRootNoise": 6}),
            "wideRootNoise 6: expected a number from 0 to 5",
        ),
        ("overrideSettings", json!({"humanSLProfile": "rank_8k"}), "imitates human players"),
    ] {
        let reply = client.ask(json!({field: value}));
        let error = reply["error"].as_str().unwrap_or_default();
        assert!(reply["id"] == "q" && reply["field"] == field && error.contains(cause), "{reply}");
    }
    client.send(json!({"id": "q"}));
    assert_eq!(client.read()["error"], "Must be given, as a whole number from 2 to 19");
    assert_eq!(client.rest(), [] as [Value; 0]);
}

#[test]
fn a_line_that_is_no_request_gets_one_error_and_the_engine_goes_on() {
    let mut client = Client::start("");
    let (long, deep) = ("x".repeat(2 << 20), "[".repeat(100_000));
    for line in ["name", "[1]", "{}", r#"{"id":5}"#, r#"{"id":"a""#, &long, &deep] {
        client.0.send(&format!("\n \r\n{line}"));
        let reply = client.0.line();
        assert!(reply.starts_with(r#"{"error":""#) && reply.len() < 300, "{reply}");
    }
    client.0.send(&format!("\u{feff}{}\r", query(json!({}))));
    assert!(client.read()["rootInfo"].is_object());
}

#[test]
fn what_has_no_meaning_gets_a_warning_before_the_answer() {
    let changes = json!({"colour": "green", "overrideSettings": {"antiMirror": true}});
    let mut client = Client::start("");
    assert_eq!(client.ask(changes.clone())["warning"], "Ignored config params: antiMirror");
    assert_eq!(client.read()["field"], "colour");
    assert!(client.read()["rootInfo"].is_object());
    let mut quiet = Client::start("warnUnusedFields=false");
    quiet.ask(changes);
    assert!(quiet.read()["rootInfo"].is_object());
}

#[test]
fn a_full_queue_refuses_a_query_and_still_takes_actions() {
    let moves = vec![json!(["B", "pass"]); 9_999];
    let many_turns =
        query(json!({"id": "many", "moves": moves, "analyzeTurns": Vec::from_iter(0..10_000)}));
    let much_text = query(json!({"id": "much", "padding": "x".repeat(1_000_000)}));
    for (large, room) in [(many_turns, 100), (much_text, 67)] {
        let mut client = Client::start("numAnalysisThreads=1,warnUnusedFields=false");
        client.occupy(json!({}));
        let line = large.to_string();
        (0..=room).for_each(|_| client.0.send(&line));
        client.send(json!({"id": "v", "action": "query_version"}));
        assert!(client.read()["error"].as_str().unwrap().starts_with("The queue is full"));
        assert_eq!(client.read()["id"], "v");
    }
}

#[test]
fn an_answered_query_takes_no_room_in_the_queue() {
    let (mut client, padding) = (Client::start(""), " ".repeat(1_000_000));
    // Together these are more than may wait.
    let line = query(json!({"maxVisits": 1})).to_string().replacen(',', &(padding + ","), 1);
    for _ in 0..70 {
        client.0.send(&line);
        assert_eq!(client.read()["turnNumber"], 3);
    }
}

#[test]
fn a_time_alone_is_used_in_full_with_reports_no_closer_than_asked() {
    let mut client = Client::start("");
    let changes = json!({"maxVisits": ENDLESS, "overrideSettings": {"maxTime": 0.3}, "reportDuringSearchEvery": 0.1});
    let start = Instant::now();
    client.send(query(changes));
    let reports = (0..).take_while(|_| client.read()["isDuringSearch"] == true).count();
    let tenths = start.elapsed().as_millis() / 100;
    assert!(tenths >= 3 && reports as u128 <= tenths, "{reports} reports in {tenths} tenths");
}

#[test]
fn ownership_runs_from_minus_one_to_one() {
    let owners = numbers(&Client::start("").ask(json!({"includeOwnership": true}))["ownership"]);
    let largest = owners.iter().fold(0.0, |most: f64, owner| most.max(owner.abs()));
    assert!((0.3..=1.0).contains(&largest), "{largest}");
}
