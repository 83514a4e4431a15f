//! Matches in games for one, and for more than two.

use serde_json::{Value, json};
use tempfile::tempdir;

use super::{assert_contains, counts, files, printed, read, refusal, result};

const GREEDY: &str = "chinesecheckers-proto --players 3 --greedy --seed 1";

#[test]
fn three_engines_take_every_seat_and_the_match_resumes() {
    let folder = tempdir().unwrap();
    let engines = format!("{GREEDY}|{GREEDY}1|{GREEDY}2");
    let command = format!("match|chinesecheckers|--players|3|{engines}|--out|m|--games");
    result(&folder, &format!("{command}|2"));
    let outcome = result(&folder, &format!("{command}|6"));
    assert_eq!(outcome, result(&folder, "report|m"));
    assert!(outcome["games"] == 6 && outcome["forfeits"] == 0, "{outcome}");

    let mut wins = [0; 3];
    for (number, seating) in (1..).zip(["ABC", "CAB", "BCA", "ACB", "BAC", "CBA"]) {
        let game = read(&folder, &format!("m/game-000{number}.json"));
        let game: Value = serde_json::from_str(&game).unwrap();
        assert_eq!(
            (&game["format"], &game["seating"]),
            (&json!(2), &json!(Vec::from_iter(seating.chars())))
        );
        // The record names the winner by its colour, and each colour's engine.
        let colours =
            ["B+", "W+", "red+"].map(|colour| game["result"].as_str().unwrap().starts_with(colour));
        if let Some(seat) = colours.iter().position(|&has_won| has_won) {
            let engine = usize::from(seating.as_bytes()[seat] - b'A');
            let heading = format!(
                "# {}: {GREEDY}{}\n",
                ["Black", "White", "Red"][seat],
                ["", "1", "2"][engine]
            );
            assert_contains(&read(&folder, &format!("m/game-000{number}.txt")), &heading);
            wins[engine] += 1;
        }
    }
    assert!(wins.iter().sum::<u32>() > 3);
    for (engine, wins) in outcome["engines"].as_array().unwrap().iter().zip(wins) {
        let [low, rate, high] =
            ["_low", "", "_high"].map(|end| engine[format!("win_rate{end}")].as_f64().unwrap());
        assert!(engine["wins"] == wins && rate == f64::from(wins) / 6.0, "{engine}");
        assert!(low <= rate && rate <= high && high - low > 0.1, "{engine}");
    }
    assert_contains(&printed(&folder, "report|m"), "Mean place  95% interval  1st  2nd  3rd");
}

#[test]
fn an_engine_that_forfeits_is_last_and_the_others_share_the_first_place() {
    let (folder, engines) = (tempdir().unwrap(), format!("{GREEDY}|stand-in crash|{GREEDY}"));
    let outcome =
        result(&folder, &format!("match|chinesecheckers|{engines}|--players|3|--games|3"));
    assert_eq!(counts(&outcome), [0, 3, 0, 3]);
    let culprit = &outcome["engines"][1];
    assert_eq!((&culprit["places"], &culprit["forfeits"]), (&json!([0, 0, 3]), &json!(3)));
    assert_eq!(outcome["engines"][2]["mean_place"], 1.5);
}

#[test]
fn a_tournament_for_three_seats_has_a_match_for_every_three_entrants() {
    let entrants = format!("a={GREEDY}|b={GREEDY}|c={GREEDY}|d=stand-in crash");
    let command = format!("tournament|chinesecheckers|--players|3|{entrants}|--games|3");
    let outcome = result(&tempdir().unwrap(), &command);
    let rows = outcome["standings"].as_array().unwrap();
    assert!(outcome["games"] == 12 && rows.iter().all(|row| row["games"] == 9), "{outcome}");
    assert_eq!(rows.iter().map(|row| row["points"].as_f64().unwrap()).sum::<f64>(), 18.0);
    assert_eq!((&rows[3]["name"], &rows[3]["points"]), (&json!("d"), &json!(0.0)));
}

#[test]
fn the_engines_must_fill_the_seats() {
    let error = refusal(&tempdir().unwrap(), "match|chinesecheckers|a|b|c");
    assert_contains(&error, "has 2 seats, so give 2 engines, not 3, or choose the number of seats");
}

#[test]
fn a_puzzle_has_no_matches() {
    let folder = tempdir().unwrap();
    for engines in ["klotski-proto", "klotski-proto|klotski-proto"] {
        let error = refusal(&folder, &format!("match|klotski|{engines}"));
        assert_contains(&error, "klotski is a puzzle for one, so it has no matches");
    }
    assert!(files(folder.path()).is_empty());
}
