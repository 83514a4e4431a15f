//! Play-outs, on shapes whose status is known.

use common::Color;
use common::go::{Board, playout};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::list;

/// In how many of 100 play-outs the stone on each point is its owner's at the end.
fn survivals(diagram: &str, stones: &str) -> Vec<usize> {
    let (board, mut rng) =
        (Board::from_diagram(diagram).unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut play = |first| playout::play_out(board, first, &mut |bound| rng.random_range(0..bound));
    let endings: Vec<_> = Color::BOTH.into_iter().cycle().take(100).map(&mut play).collect();
    let survives = |point| {
        endings.iter().filter(|areas| areas[board.at(point).unwrap()].contains(point)).count()
    };
    list(stones).into_iter().map(survives).collect()
}

#[test]
fn sekis_stay() {
    for (diagram, stones) in [
        (".XXX.OX OOOOOOX XXXXXXX ....... XXXXXXX ....... .......", "B7 A6"),
        (".X.O.OX XXXOOOX OOOXXXX .O.OX.X OOOOXXX ...OX.X ...OXXX", "B7 D7"),
        // Connecting at the false eye would let Black make a dead shape.
        ("..XO.X. ..XOOXO ..XXOO. X.X.XOO .XXXXXX ....... .......", "F7 E6"),
        // Filling would give up a shape that is dead only inside an eye.
        ("X.OX.X. X.OXXXX XXOX... OOXX... .OOX... OO.OX.. .OOOX..", "A7 C7"),
    ] {
        assert_eq!(survivals(diagram, stones), [100, 100], "{diagram}");
    }
}

#[test]
fn dead_shapes_come_off() {
    for (diagram, stone) in [
        (".XX.OX. OOOOOXX XXXXXX. ....... XXXXXXX ....... .......", "A6"),
        ("XX.OX.X X.OOXXX OOOXX.X XXXXXXX ....... ....... .......", "A5"),
    ] {
        assert!(survivals(diagram, stone)[0] <= 10, "{diagram}");
    }
}
