//! Watermelon's table of up to four pieces a side: its values, its file, and play from it.

use std::collections::HashMap;
use std::fs;
use std::num::NonZeroUsize;
use std::process::Command;
use std::sync::LazyLock;

use boyi_engine::retrograde::Value;
use common::games::watermelon::{POINTS, Watermelon};
use common::model::{Playable, Record, Stop};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use reversi_proto::folk::watermelon::{Encloser, FORMAT, Table, solve};
use reversi_proto::player::{Limits, Line, Verdict};
use reversi_proto::strategy::Strategy;
use tempfile::{TempDir, tempdir};

static VALUES: LazyLock<Vec<u8>> = LazyLock::new(|| solve(4, &mut |_, _| {}).unwrap());

/// The table twice over, and the folder that holds it.
fn open() -> (Table, Encloser, TempDir) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("table");
    FORMAT.write(&path, &VALUES).unwrap();
    let player = Encloser::new(Some(Table::open(&path).unwrap()), NonZeroUsize::MIN, 1 << 16);
    (Table::open(&path).unwrap(), player.unwrap(), folder)
}

fn random_position(quiet_moves: u32, rng: &mut impl Rng) -> Watermelon {
    loop {
        let mut points = POINTS.map(|point| point.to_string());
        points.shuffle(rng);
        let [black, white] =
            [0, 4].map(|first| points[first..][..rng.random_range(3..=4)].join(","));
        if let Ok(position) = format!("{black} {white} white {quiet_moves}").parse() {
            return position;
        }
    }
}

fn lines(
    player: &mut Encloser,
    record: &Record<Watermelon>,
    depth: Option<u32>,
) -> Vec<Line<Watermelon>> {
    player
        .search(record, Limits { depth, lines: 99, ..Limits::default() }, Stop::NEVER, &mut |_| {})
        .lines
}

/// Only the values of perfect play are so everywhere, since each win rests on a shorter loss.
#[test]
fn each_value_is_the_best_of_its_moves() {
    let ((mut table, ..), mut rng, mut longest) =
        (open(), Xoshiro256PlusPlus::seed_from_u64(1), None);
    for position in (0..20_000).map(|_| random_position(0, &mut rng)) {
        let moves = position.moves().into_iter();
        let best = moves.map(|step| table.value(&position.after(step)).unwrap().before()).max();
        assert_eq!(table.value(&position).ok(), best, "{position}");
        longest = longest.max(best.and_then(Value::plies));
    }
    assert!(longest > Some(30), "{longest:?}");
}

#[test]
fn the_table_wins_in_the_moves_that_it_names_and_the_search_agrees() {
    let ((_, mut player, _folder), mut rng, mut wins) =
        (open(), Xoshiro256PlusPlus::seed_from_u64(2), 0);
    for mut record in (0..150).map(|_| Record::new(random_position(0, &mut rng))) {
        let perfect = lines(&mut player, &record, None);
        for found in lines(&mut player, &record, Some(6)) {
            let known = perfect.iter().find(|line| line.moves[0] == found.moves[0]).unwrap();
            let is_seen = found.verdict().is_some() || known.plies.is_some_and(|plies| plies <= 3);
            assert!(!is_seen || found.verdict() == known.verdict(), "{}", record.position());
        }
        if perfect[0].verdict() == Some(Verdict::Win) {
            perfect[0].moves.iter().for_each(|&step| record.push(step).unwrap());
            assert_eq!(perfect[0].plies, Some(record.moves().len() as u32));
            assert_eq!(record.standing().unwrap().to_string(), "white");
            wins += 1;
        }
    }
    assert!(wins > 20, "{wins}");
}

#[test]
fn results_near_the_limit_of_quiet_moves_equal_minimax() {
    fn minimax(
        position: Watermelon,
        table: &mut Table,
        known: &mut HashMap<Watermelon, f32>,
    ) -> f32 {
        if position.quiet_moves() == 0 {
            return table.value(&position).unwrap().cmp(&Value::Draw) as i8 as f32;
        } else if let Some(&sign) = known.get(&position) {
            return sign;
        }
        let signs =
            position.moves().into_iter().map(|step| -minimax(position.after(step), table, known));
        let sign = signs.reduce(f32::max).unwrap_or(0.0);
        known.insert(position, sign);
        sign
    }
    let ((mut table, mut player, _folder), mut rng) =
        (open(), Xoshiro256PlusPlus::seed_from_u64(3));
    let (mut spoilt, mut saved) = (0, 0);
    for position in (0..300).map(|index| random_position(195 + index % 5, &mut rng)) {
        let mut known = HashMap::new();
        for line in lines(&mut player, &Record::new(position), None) {
            let next = position.after(line.moves[0]);
            assert_eq!(line.score, -100.0 * minimax(next, &mut table, &mut known), "{next}");
            spoilt += usize::from(line.score == 0.0 && table.value(&next).unwrap() != Value::Draw);
            saved += usize::from(line.score != 0.0 && line.plies.is_none());
        }
    }
    assert!(spoilt > 0 && saved > 0, "{spoilt} and {saved}");
}

#[test]
fn a_win_avoids_a_third_repetition() {
    let ((_, mut player, _folder), mut rng, mut tried) =
        (open(), Xoshiro256PlusPlus::seed_from_u64(4), 0);
    for start in (0..400).map(|_| random_position(0, &mut rng)) {
        let best = lines(&mut player, &Record::new(start), None).remove(0);
        let (Some(Verdict::Win), &[first, reply, ..]) = (best.verdict(), &best.moves[..]) else {
            continue;
        };
        let [back, reply_back] =
            [first, reply].map(|step| common::grid::Step { from: step.to, to: step.from });
        let mut record = Record::new(start.after(first));
        let circle = [reply, back, reply_back, first, reply, back, reply_back];
        if circle.into_iter().all(|step| record.push(step).is_ok())
            && record.position().repeats(&start)
        {
            let all = lines(&mut player, &record, None);
            assert_eq!(
                all.iter().find(|line| line.moves[0] == first).unwrap().verdict(),
                Some(Verdict::Draw)
            );
            tried += 1;
        }
        if tried == 5 {
            return;
        }
    }
    panic!("only {tried} positions could be repeated");
}

#[test]
fn of_the_moves_that_hold_a_draw_the_table_plays_the_one_that_a_search_likes_best() {
    let (mut rng, mut draws) = (Xoshiro256PlusPlus::seed_from_u64(5), 0);
    for record in (0..30).map(|_| Record::new(random_position(0, &mut rng))) {
        // Each is new, so that neither remembers an earlier search.
        let ((_, mut player, _folder), (_, mut searcher, _other)) = (open(), open());
        let mut perfect = lines(&mut player, &record, None);
        if perfect[0].verdict() == Some(Verdict::Draw) {
            perfect.retain(|line| line.verdict() == Some(Verdict::Draw));
            let holds = |step: &_| perfect.iter().any(|line| line.moves[0] == *step);
            let mut liked = lines(&mut searcher, &record, Some(9)).into_iter().map(|l| l.moves[0]);
            assert_eq!(liked.find(holds), Some(perfect[0].moves[0]), "{}", record.position());
            draws += 1;
        }
    }
    assert!(draws >= 5, "{draws}");
}

#[test]
fn a_file_that_is_not_the_table_is_refused_with_the_cause() {
    let (.., folder) = open();
    let path = folder.path().join("table");
    let whole = fs::read(&path).unwrap();
    let changed = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a table of Watermelon"),
        (changed(22, b'2'), "its version is 2"),
        (whole[..26].to_vec(), "length is wrong"),
        (whole[..whole.len() - 1].to_vec(), "length is wrong"),
        (changed(whole.len() / 2, 255), "checksum is wrong"),
    ] {
        fs::write(&path, bytes).unwrap();
        let refusal = Table::open(&path).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_program_builds_a_table_finds_it_at_home_and_refuses_a_damaged_one() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("input"), "set_position a3,d2,d7 a5,b4,d1 black 0\nsolve\n")
        .unwrap();
    let run = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_watermelon-proto"));
        command.current_dir(&home).env("BOYI_HOME", home.path()).args(arguments.split(' '));
        let output =
            command.stdin(fs::File::open(home.path().join("input")).unwrap()).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let says = |arguments, succeeds, text: &str| {
        let (succeeded, output) = run(arguments);
        assert!(succeeded == succeeds && output.contains(text), "{arguments}: {output}");
    };
    says("--move-time 0.01", true, "not solved");
    says("build-table missing/table", false, "cannot write missing/table");
    says("build-table watermelon.table --pieces 3", true, "Wrote");
    assert_eq!(fs::read_dir(&home).unwrap().count(), 2);
    says("--move-time 0.01", true, "outcome draw");
    says("--move-time 0.01 --no-table", true, "not solved");
    says("--table input", false, "cannot load input: it is not a table of Watermelon");
    fs::File::options()
        .write(true)
        .open(home.path().join("watermelon.table"))
        .unwrap()
        .set_len(99)
        .unwrap();
    says("--move-time 0.01", false, "it is damaged");
}
