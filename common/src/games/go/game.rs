//! A game in progress: the history behind superko, prisoners, handicap and undo.

use super::handicap::HandicapError;
use super::{Board, Compensation, IllegalMove, KoRule, Move, Point, Points, Rules, Size};
use crate::{ByColor, Color};

/// The game as it stood at the start or after a move.
#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    board: Board,
    to_move: Color,
    /// The move that led here; `None` at the start.
    played: Option<(Color, Move)>,
    /// Prisoners taken by each side.
    captures: ByColor<usize>,
    /// Passes in a row, the one that took the button aside.
    passes: usize,
    /// Who took the button.
    button: Option<Color>,
    /// Every point that has held a stone. A stone that stays anywhere else repeats nothing.
    used: Points,
}

/// One step of a game's record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The stones were set like this, not played.
    SetUp(Board),
    /// A move.
    Move(Color, Move),
}

/// A starting position and the moves since. As in GTP, either side may move at any time.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The rules for the moves to come, and for counting.
    pub rules: Rules,
    /// White's points before the handicap compensation.
    pub komi: f64,
    /// Handicap stones that were set on the board, not played.
    placed: usize,
    /// What came before the last [`Game::rearrange`]. Only the record needs it.
    prelude: Vec<Event>,
    /// Never empty.
    states: Vec<State>,
    /// The boards' keys, side by side for a quick scan.
    keys: Vec<u64>,
}

impl Game {
    /// An empty board with Black to move.
    pub fn new(size: Size, rules: Rules, komi: f64) -> Game {
        Game::from_position(Board::new(size), Color::Black, rules, komi)
    }

    /// A position with no history, no prisoners and no handicap.
    pub fn from_position(board: Board, to_move: Color, rules: Rules, komi: f64) -> Game {
        let start = State {
            board,
            to_move,
            played: None,
            captures: ByColor::default(),
            passes: 0,
            button: None,
            used: board.occupied(),
        };
        Game {
            rules,
            komi,
            placed: 0,
            prelude: Vec::new(),
            states: vec![start],
            keys: vec![board.key()],
        }
    }

    /// Sets Black's handicap stones on the empty board. They cannot be undone; White is to move.
    pub fn place_handicap(&mut self, stones: &[Point]) -> Result<(), HandicapError> {
        super::handicap::check_free(self.board(), stones.len())?;
        let board = Board::with_stones(self.size(), stones.iter().map(|&p| (Color::Black, p)))?;
        *self = Game::from_position(board, Color::White, self.rules, self.komi);
        self.placed = stones.len();
        Ok(())
    }

    /// Counts the starting position as a handicap if it is black stones alone, as KataGo does with
    /// one that it is given. The turn stays as it is.
    pub fn take_start_as_handicap(&mut self) {
        let start = &self.states[0].board;
        if start.stones(Color::White).is_empty() && start.stones(Color::Black).len() >= 2 {
            self.placed = start.stones(Color::Black).len();
        }
    }

    /// Replaces the stones in mid-game. Prisoners and handicap stay; the history starts anew.
    pub fn rearrange(&mut self, board: Board) {
        let (placed, captures) = (self.handicap(), self.state().captures);
        let mut prelude = std::mem::take(&mut self.prelude);
        if self.move_count() > 0 {
            prelude.extend(self.events());
        }
        *self = Game::from_position(board, self.to_move(), self.rules, self.komi);
        (self.placed, self.prelude, self.states[0].captures) = (placed, prelude, captures);
    }

    /// The whole record, which opens with a set-up even if that is of no stones.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let moves = self.moves().map(|(color, mv)| Event::Move(color, mv));
        self.prelude.iter().copied().chain([Event::SetUp(self.states[0].board)]).chain(moves)
    }

    #[inline]
    fn state(&self) -> &State {
        &self.states[self.states.len() - 1]
    }

    /// The stones now.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.state().board
    }

    /// The board `moves` moves ago, or at the start if the game is shorter.
    #[inline]
    pub fn earlier_board(&self, moves: usize) -> &Board {
        &self.states[self.move_count().saturating_sub(moves)].board
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.board().size()
    }

    /// Whose turn it is: by default, the opponent of whoever moved last.
    #[inline]
    pub fn to_move(&self) -> Color {
        self.state().to_move
    }

    /// Gives the turn to `color` without a move.
    pub fn set_to_move(&mut self, color: Color) {
        let last = self.move_count();
        self.states[last].to_move = color;
    }

    /// The stones that `color` has taken prisoner, the opponent's suicides among them.
    #[inline]
    pub fn captures(&self, color: Color) -> usize {
        self.state().captures[color]
    }

    /// The passes in a row that led here. Two end the game, though play may go on.
    #[inline]
    pub fn passes(&self) -> usize {
        self.state().passes
    }

    /// Whether the next pass takes the button.
    #[inline]
    pub fn button_available(&self) -> bool {
        self.rules.button && self.state().button.is_none()
    }

    /// The number of moves since the start.
    #[inline]
    pub fn move_count(&self) -> usize {
        self.states.len() - 1
    }

    /// The moves since the start, oldest first.
    #[inline]
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Color, Move)> {
        self.states.iter().filter_map(|state| state.played)
    }

    /// Each pass so far, newest first: who passed, and on which board.
    pub fn earlier_passes(&self) -> impl Iterator<Item = (Color, &Board)> {
        self.states.iter().rev().filter_map(|state| match state.played {
            Some((color, Move::Pass)) => Some((color, &state.board)),
            _ => None,
        })
    }

    /// The number of handicap stones, whether placed or sent as a run of Black's first moves, with
    /// or without a pass of White's after each.
    ///
    /// If White answers them with a run of its own, someone is setting up a position. If the run ends
    /// in a second pass and not in a white stone, White's passes were real ones.
    pub fn handicap(&self) -> usize {
        if !self.prelude.is_empty() {
            return self.placed;
        }
        let stone_of = |color| move |turn: &_| matches!(turn, &(c, Move::Play(_)) if c == color);
        let mut moves = self.moves().peekable();
        let mut stones = self.placed;
        if self.states[0].board.occupied().is_empty() {
            while moves.next_if(stone_of(Color::Black)).is_some() {
                stones += 1;
                moves.next_if_eq(&(Color::White, Move::Pass));
            }
            if let Some((_, Move::Pass)) = moves.peek() {
                // White must not win a game by passing all the way through it.
                stones = self.moves().take_while(stone_of(Color::Black)).count();
            }
        }
        let answers = moves.take(2).filter(stone_of(Color::White)).count();
        if stones >= 2 && answers < 2 { stones } else { 0 }
    }

    /// All that White gets beside the board: komi, handicap compensation and the button.
    pub fn white_bonus(&self) -> f64 {
        let compensation = match self.rules.compensation {
            Compensation::Zero => 0,
            Compensation::AllButOne => self.handicap().saturating_sub(1),
            Compensation::All => self.handicap(),
        };
        let taker = self.state().button.filter(|_| self.rules.button);
        let button = taker.map_or(0.0, |color| 0.5 * color.white_sign());
        self.komi + compensation as f64 + f64::from(button)
    }

    /// Says why `color` may not make this move now, if it may not.
    pub fn check(&self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.legal_successor(color, mv).map(drop)
    }

    /// Makes a legal move.
    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        self.legal_successor(color, mv).map(|next| self.push(next))
    }

    /// Makes a move whatever the rules on ko and suicide say, as a recorded game may need. Even a
    /// single stone may kill itself, and becomes a prisoner.
    pub fn play_leniently(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        let mut state = *self.state();
        state.board.lift_ko();
        let next = match self.successor(state, color, mv, true) {
            Err(IllegalMove::Suicide(_)) => {
                state.captures[color.opponent()] += 1;
                State { to_move: color.opponent(), played: Some((color, mv)), passes: 0, ..state }
            }
            next => next?,
        };
        self.push(next);
        Ok(())
    }

    /// Takes back the last move and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        let played = self.state().played?;
        self.states.pop();
        self.keys.pop();
        Some(played)
    }

    /// Where `color` may play, and where only the ko rule forbids it.
    pub fn legal_and_ko_points(&self, color: Color) -> (Points, Points) {
        let empties = self.board().empties();
        let mut legal = (empties & empties.adjacent()) - self.state().used;
        let mut ko = Points::NONE;
        for point in (empties - legal).iter() {
            match self.check(color, Move::Play(point)) {
                Ok(()) => legal |= point.into(),
                Err(IllegalMove::Ko(_) | IllegalMove::Superko(_)) => ko |= point.into(),
                Err(_) => {}
            }
        }
        (legal, ko)
    }

    fn push(&mut self, state: State) {
        self.keys.push(state.board.key());
        self.states.push(state);
    }

    fn legal_successor(&self, color: Color, mv: Move) -> Result<State, IllegalMove> {
        let next = self.successor(*self.state(), color, mv, self.rules.suicide)?;
        match mv {
            Move::Play(point) if self.repeats(&next) => Err(IllegalMove::Superko(point)),
            _ => Ok(next),
        }
    }

    fn successor(
        &self,
        mut state: State,
        color: Color,
        mv: Move,
        suicide: bool,
    ) -> Result<State, IllegalMove> {
        match mv {
            Move::Play(point) => {
                let prisoners = state.board.play(color, point, suicide)?;
                state.captures = ByColor::from_fn(|side| state.captures[side] + prisoners[side]);
                state.used |= point.into();
                state.passes = 0;
            }
            Move::Pass if self.button_available() => state.button = Some(color),
            Move::Pass => state.passes += 1,
        }
        if mv == Move::Pass {
            state.board.lift_ko();
        }
        Ok(State { to_move: color.opponent(), played: Some((color, mv)), ..state })
    }

    /// The keys only rule a repetition out; the stones decide, so a collision does no harm.
    fn repeats(&self, next: &State) -> bool {
        self.rules.ko != KoRule::Simple
            && (next.board.occupied() - self.state().used).is_empty()
            && self.keys.contains(&next.board.key())
            && self.states.iter().any(|earlier| {
                earlier.board.same_stones(&next.board)
                    && earlier.button == next.button
                    && (self.rules.ko == KoRule::Positional || earlier.to_move == next.to_move)
            })
    }
}
