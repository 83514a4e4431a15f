//! A position as a network sees it: version 7 of KataGo's inputs.
//!
//! KataGo plays territory games on through two extra phases, which these rules do not have, so
//! their inputs (planes 7, 20 and 21, values 12 and 13) stay zero. So does plane 8, which is
//! unused.

use common::go::{Board, Counting, Game, KoRule, Move, Points, Size, Tax, life};
use common::{ByColor, Color};

use super::ladder::Ladders;

/// Bits for each point.
pub const SPATIAL_FEATURES: usize = 22;
/// Values for the whole position.
pub const GLOBAL_FEATURES: usize = 19;

/// Earlier moves that a network sees.
const HISTORY: usize = 5;

/// The first plane of each kind.
mod plane {
    pub const ON_BOARD: usize = 0;
    /// Ours, then the opponent's.
    pub const STONES: usize = 1;
    /// One, two or three.
    pub const LIBERTIES: usize = 3;
    pub const KO: usize = 6;
    /// The last move first.
    pub const MOVES: usize = 9;
    /// Now, then one and two moves ago.
    pub const LADDERED: usize = 14;
    pub const LADDER_ATTACKS: usize = 17;
    /// Ours, then the opponent's.
    pub const AREAS: usize = 18;
}

/// The first global value of each kind.
mod value {
    /// Whether each earlier move was a pass, the last first.
    pub const PASSES: usize = 0;
    pub const KOMI: usize = 5;
    pub const SUPERKO: usize = 6;
    pub const SUPERKO_KIND: usize = 7;
    pub const SUICIDE: usize = 8;
    pub const TERRITORY: usize = 9;
    pub const SEKI_TAX: usize = 10;
    pub const GROUP_TAX: usize = 11;
    pub const PASS_ENDS: usize = 14;
    /// Whether one side searches more, and then by how much.
    pub const ADVANTAGE: usize = 15;
    pub const BUTTON: usize = 17;
    pub const KOMI_PARITY: usize = 18;
}

/// A network's inputs, from the view of the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    /// The board's size.
    pub size: Size,
    /// For each point in reading order, a bit for each plane.
    pub spatial: Vec<u32>,
    /// Komi, rules and recent passes.
    pub global: [f32; GLOBAL_FEATURES],
    /// Where the side to move may play. It is no input, but the policy is limited to it.
    pub legal: Points,
}

/// The largest komi, either way, that networks have been taught.
pub fn largest_komi(size: Size) -> f64 {
    (size.area() / 3 + 10) as f64
}

impl Features {
    /// Whether the rules let a long cycle void the game.
    pub(super) fn no_result_possible(&self) -> bool {
        self.global[value::SUPERKO] == 0.0 || self.global[value::TERRITORY] != 0.0
    }

    /// Tells the network that the side to move searches 2 to this power times as much.
    pub fn set_advantage(&mut self, doublings: f32) {
        self.global[value::ADVANTAGE] = f32::from(doublings != 0.0);
        self.global[value::ADVANTAGE + 1] = doublings / 2.0;
    }

    fn mark(&mut self, plane: usize, points: Points) {
        for point in points.iter() {
            self.spatial[self.size.index(point)] |= 1 << plane;
        }
    }
}

/// How to show a game that two passes have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passes {
    /// As it is. A network then expects the board to be counted as it stands after one more pass.
    AsPlayed,
    /// As play resumed, where the rules let dead stones be removed by agreement.
    Resumed,
}

/// Makes [`Features`]. It remembers recent ladders, since each position needs its parents' too.
#[derive(Clone, Debug)]
pub struct Encoder {
    assumes_suicide: bool,
    ladders: Vec<Option<(Board, Ladders)>>,
}

impl Encoder {
    const REMEMBERED: usize = 4096;

    /// With `assumes_suicide`, pass-alive areas are found as if suicide were allowed.
    pub fn new(assumes_suicide: bool) -> Encoder {
        Encoder { assumes_suicide, ladders: Vec::new() }
    }

    /// The features of the game's last position.
    pub fn encode(&mut self, game: &Game, passes: Passes) -> Features {
        self.encode_recent(game, passes, HISTORY)
    }

    /// The same, with the order of no more than the last `recent` moves.
    pub(crate) fn encode_recent(&mut self, game: &Game, passes: Passes, recent: usize) -> Features {
        let (board, size, us) = (game.board(), game.size(), game.to_move());
        let sides = [us, us.opponent()];
        let (legal, ko) = game.legal_and_ko_points(us);
        let spatial = vec![1 << plane::ON_BOARD; size.area()];
        let mut features = Features { size, spatial, global: rules_and_komi(game), legal };

        features.mark(plane::KO, ko);
        for (offset, color) in sides.into_iter().enumerate() {
            features.mark(plane::STONES + offset, board.stones(color));
            for chain in board.chains(color) {
                if let liberties @ 1..=3 = chain.liberties.len() {
                    features.mark(plane::LIBERTIES + liberties - 1, chain.stones);
                }
            }
        }
        if game.rules.counting == Counting::Area {
            let areas = areas(board, game.rules.tax, game.rules.suicide || self.assumes_suicide);
            features.mark(plane::AREAS, areas[us]);
            features.mark(plane::AREAS + 1, areas[us.opponent()]);
        }

        let (history, pass_ends) = visible_history(game, passes);
        let history = history.min(recent);
        features.global[value::PASS_ENDS] = f32::from(pass_ends);
        for (age, (_, mv)) in game.moves().rev().take(history).enumerate() {
            match mv {
                Move::Play(point) => features.mark(plane::MOVES + age, point.into()),
                Move::Pass => features.global[value::PASSES + age] = 1.0,
            }
        }
        for age in 0..3 {
            let ladders = self.ladders(game.earlier_board(age.min(history)));
            features.mark(plane::LADDERED + age, ladders.doomed);
            if age == 0 {
                features.mark(plane::LADDER_ATTACKS, ladders.attacks_on[us.opponent()]);
            }
        }
        features
    }

    fn ladders(&mut self, board: &Board) -> Ladders {
        self.ladders.resize(Encoder::REMEMBERED, None);
        let slot = &mut self.ladders[board.key() as usize % Encoder::REMEMBERED];
        slot.take_if(|(known, _)| known != board);
        slot.get_or_insert_with(|| (*board, Ladders::read(board))).1
    }
}

/// How many earlier moves the network sees, and whether it is told that a pass ends the game.
fn visible_history(game: &Game, passes: Passes) -> (usize, bool) {
    let (rules, us) = (game.rules, game.to_move());
    // Under the simple ko, passing twice in one position ends the game, as a way out of cycles.
    let passed_here = rules.ko == KoRule::Simple
        && game.earlier_passes().any(|(by, board)| by == us && board.same_stones(game.board()));
    // Networks learnt that two passes count the board as it stands. Where the players would
    // remove dead stones first, a network must not see that the game is about to end.
    let hidden = rules.friendly_pass
        && match (passes, game.passes()) {
            (_, 0) => false,
            (Passes::Resumed, 2..) => true,
            (_, count) => count == 1 && rules.counting == Counting::Area && !passed_here,
        };
    if hidden {
        return (0, false);
    }

    // History reaches back while the sides alternate, but not past the end of a resumed game.
    let mut moves = game.moves().rev().peekable();
    let (mut history, mut mover) = (0, us.opponent());
    while history < HISTORY
        && let Some((_, mv)) = moves.next_if(|&(color, _)| color == mover)
    {
        (history, mover) = (history + 1, mover.opponent());
        if mv == Move::Pass && matches!(moves.peek(), Some((_, Move::Pass))) && !rules.button {
            break;
        }
    }
    (history, game.passes() > 0 || passed_here)
}

fn rules_and_komi(game: &Game) -> [f32; GLOBAL_FEATURES] {
    let (rules, area) = (game.rules, game.size().area() as f32);
    let mut white_bonus = game.white_bonus() as f32;
    if rules.counting == Counting::Territory {
        // Territory counting is area counting with a point's fine for every stone played.
        let played = |c: Color| (game.board().stones(c).len() + game.captures(c.opponent())) as f32;
        white_bonus += played(Color::Black) - played(Color::White);
    }
    let komi = (white_bonus * game.to_move().white_sign()).clamp(-area - 20.0, area + 20.0);

    let mut global = [0.0; GLOBAL_FEATURES];
    global[value::KOMI] = komi / 20.0;
    (global[value::SUPERKO], global[value::SUPERKO_KIND]) = match rules.ko {
        KoRule::Simple => (0.0, 0.0),
        KoRule::Positional => (1.0, 0.5),
        KoRule::Situational => (1.0, -0.5),
    };
    global[value::SUICIDE] = f32::from(rules.suicide);
    global[value::TERRITORY] = f32::from(rules.counting == Counting::Territory);
    global[value::SEKI_TAX] = f32::from(rules.tax != Tax::None);
    global[value::GROUP_TAX] = f32::from(rules.tax == Tax::All);
    global[value::BUTTON] = f32::from(game.button_available());
    if rules.counting == Counting::Area {
        // Area scores come in steps of two. This triangle wave rises through each drawing komi.
        global[value::KOMI_PARITY] = 0.5 - ((komi - area + 0.5).rem_euclid(2.0) - 1.0).abs();
    }
    global
}

/// Each side's area if the game ended now, with only certainly dead stones removed.
fn areas(board: &Board, tax: Tax, suicide: bool) -> ByColor<Points> {
    let certain = ByColor::from_fn(|color| life::certain(board, color, suicide));
    let plain = life::areas(board);
    let areas = ByColor::from_fn(|c| (plain[c] - certain[c.opponent()]) | certain[c]);
    if tax == Tax::None {
        return areas;
    }
    // Networks were taught a cruder seki than ours: any group in atari or beside a neutral point.
    let beside_neutral = (board.empties() - areas[Color::Black] - areas[Color::White]).adjacent();
    ByColor::from_fn(|color| {
        let in_atari = board.chains(color).filter(|chain| chain.liberties.len() == 1);
        let suspect = in_atari.map(|chain| chain.stones).collect::<Points>() | beside_neutral;
        areas[color] - ((suspect & areas[color]).flood(areas[color]) - board.stones(color))
    })
}
