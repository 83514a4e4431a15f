//! What every game of the catalogue must satisfy, with each of its options, tried by random play.

use std::collections::HashSet;

use common::catalog::GAMES;
use common::model::{Heading, Language, Refusal, Seat, State, Table, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// Each variant plays games until it has made this many moves.
const MOVES: usize = 300;
/// Past the opening, only one position in this many gets the slower checks.
const CHECK_EVERY: usize = 37;
/// Random moves may never solve a puzzle.
const PUZZLE_MOVES: usize = 200;

#[test]
fn every_game_conforms() {
    for variant in GAMES.iter().flat_map(|entry| entry.variants()) {
        println!("{variant}");
        let (mut rng, mut moves) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        while moves < MOVES {
            moves += play_at_random(&variant, &mut rng);
        }
    }
}

#[test]
fn every_entry_has_its_words_and_an_id_of_its_own() {
    let mut ids = HashSet::new();
    for entry in GAMES {
        assert!(ids.insert(entry.id), "{} is listed twice", entry.id);
        let labels = entry.options.iter().map(|option| entry.label(option));
        for message in [entry.name(), entry.rules()].into_iter().chain(labels) {
            assert_ne!(message.text(Language::English), message.text(Language::Chinese));
        }
        assert!(!entry.example().to_string().is_empty());
        for option in entry.options {
            assert!(Variant::from(*entry).with(option.name, option.default).is_ok());
        }
    }
}

/// Returns the number of moves.
fn play_at_random(variant: &Variant, rng: &mut Xoshiro256PlusPlus) -> usize {
    let (mut table, mut earlier) = (variant.table().unwrap(), Vec::new());
    while table.seats() > 1 || earlier.len() < PUZZLE_MOVES {
        match table.state() {
            State::Over(..) => break,
            State::Counting => table.count(&[String::new(), String::new()]),
            State::Turn(seat) | State::CleanUp(seat) => {
                assert!(seat.index() < table.seats());
                let legal = table.legal_moves();
                if earlier.len() < 8 || earlier.len() % CHECK_EVERY == 0 {
                    check_position(&*table, &legal, rng);
                }
                earlier.push((table.moves().len(), table.position()));
                table.play(legal.choose(rng).expect("a game that goes on has a move")).unwrap();
                assert!(earlier.len() < 10_000, "the game does not end");
            }
        }
    }
    check_scene(&*table);
    check_file(variant, &*table);
    if let State::Over(standing, _) = table.state() {
        assert_eq!(standing.seats(), table.seats());
        assert!(table.legal_moves().is_empty() && table.gestures().is_empty());
        assert!(!table.ending().is_empty(), "{} has no ending", table.position());
        let last = table.moves().pop().unwrap().text;
        assert!(matches!(table.play(&last), Err(Refusal::Illegal(_))), "{last} after the end");
    }
    for (moves, position) in earlier.iter().rev() {
        table.truncate(*moves);
        assert_eq!(table.position(), *position);
    }
    earlier.len()
}

fn check_position(table: &dyn Table, legal: &[String], rng: &mut Xoshiro256PlusPlus) {
    let position = table.position();
    let mut copy = table.fork();
    copy.set_position(&position).unwrap_or_else(|cause| panic!("{position}: {cause}"));
    assert_eq!(copy.position(), position);
    assert!(copy.set_position("no position").is_err() && copy.position() == position);
    assert!(matches!(copy.play("no-move"), Err(Refusal::Unreadable(_))));

    let after = |mv: &str| {
        let mut copy = table.fork();
        copy.play(mv).map(|()| copy.position())
    };
    assert_eq!(legal.iter().collect::<HashSet<_>>().len(), legal.len(), "twice in {position}");
    assert!(table.opening_moves().iter().all(|mv| legal.contains(mv)));
    let mv = legal.choose(rng).unwrap();
    assert_eq!(after(&mv.to_uppercase()).unwrap(), after(&mv.to_lowercase()).unwrap());

    // A move that was legal earlier is listed now, or is another spelling, or is explained.
    for old in table.moves().iter().rev().take(4).filter(|old| !legal.contains(&old.text)) {
        match after(&old.text) {
            Ok(reached) => assert!(legal.iter().any(|mv| after(mv).unwrap() == reached)),
            Err(refusal) => {
                let Refusal::Illegal(why) = refusal else { panic!("{} is unreadable", old.text) };
                assert_ne!(why.text(Language::English), why.text(Language::Chinese));
            }
        }
    }

    check_scene(table);
    let (scene, mut gestures) = (table.scene(), table.gestures());
    assert!(legal.iter().all(|mv| gestures.iter().any(|gesture| gesture.mv == *mv)));
    assert!(after(&gestures.choose(rng).unwrap().mv).is_ok());
    let spots: HashSet<_> = scene.spots.iter().map(|spot| spot.cell).collect();
    assert!(gestures.iter().flat_map(|gesture| &gesture.clicks).all(|cell| spots.contains(cell)));
    gestures.sort_by(|a, b| a.clicks.cmp(&b.clicks));
    for pair in gestures.windows(2).filter(|pair| !pair[0].clicks.is_empty()) {
        assert!(!pair[1].clicks.starts_with(&pair[0].clicks), "{pair:?}");
    }
}

fn check_scene(table: &dyn Table) {
    let scene = table.scene();
    let spots: HashSet<_> = scene.spots.iter().map(|spot| spot.cell).collect();
    let pieces: HashSet<_> = scene.pieces.iter().map(|piece| piece.cell).collect();
    assert_eq!((spots.len(), pieces.len()), (scene.spots.len(), scene.pieces.len()));
    let links = scene.links.iter().flat_map(|link| link.ends);
    let regions = scene.regions.iter().flat_map(|region| region.cells.iter().copied());
    let marks = scene.marks.iter().map(|&(cell, _)| cell);
    assert!(
        pieces.into_iter().chain(links).chain(regions).chain(marks).all(|c| spots.contains(&c))
    );
    for language in Language::ALL {
        assert!(scene.picture(language).to_string().lines().all(|line| !line.trim().is_empty()));
        assert!(table.ending().iter().all(|sentence| !sentence.text(language).is_empty()));
    }
}

fn check_file(variant: &Variant, table: &dyn Table) {
    let names: Vec<String> = Seat::all(table.seats()).map(|seat| format!("{seat} ]\n#")).collect();
    let players: Vec<&str> = names.iter().map(String::as_str).collect();
    let heading = Heading { players: &players, options: &variant.flags(), ..Heading::default() };
    let (_, text) = table.saved(&heading);
    // The file alone must be enough to know the options.
    let (_, loaded) = Variant::from(variant.entry()).load(text.as_bytes()).unwrap();
    assert_eq!((loaded.position(), loaded.moves()), (table.position(), table.moves()));
}
