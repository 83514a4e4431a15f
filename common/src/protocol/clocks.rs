//! The commands about time, for any engine that keeps clocks.

use std::time::Duration;

use super::{Args, Command, Failure, Reply};
use crate::ByColor;
use crate::Seconds;
use crate::clock::{Clock, TimeControl};
use crate::model::Seat;

const KINDS: &str = "none absolute byoyomi canadian fischer fischer-capped";

/// An engine that keeps both sides' clocks.
pub trait Timed: 'static {
    /// The clocks, for a controller to set.
    fn clocks(&mut self) -> &mut ByColor<Clock>;

    /// Those of the third seat and later ones, in a game for more than two.
    fn further_clocks(&mut self) -> &mut [Clock] {
        &mut []
    }

    /// One seat's clock. The game must have that seat.
    fn clock(&mut self, seat: Seat) -> &mut Clock {
        match seat.color() {
            Some(color) => &mut self.clocks()[color],
            None => &mut self.further_clocks()[seat.index() - 2],
        }
    }
}

impl<S: Timed> Command<S> {
    /// GTP's time commands, with KGS's and KataGo's, to be listed among a service's commands.
    pub const CLOCKS: &'static [Command<S>] = &[
        Command {
            usage: "time_settings MAIN PERIOD MOVES",
            summary: "main time in seconds, then that many moves in every period",
            run: |engine, mut args, _| {
                let (Seconds(main), Seconds(period)) =
                    (args.required("time")?, args.required("period")?);
                let control = TimeControl::from_gtp(main, period, args.last("number of moves")?);
                set_clocks(engine, control);
                Ok(())
            },
        },
        Command {
            usage: "kgs-time_settings KIND [NUMBER]...",
            summary: "none, absolute MAIN, canadian MAIN PERIOD MOVES or byoyomi MAIN PERIOD PERIODS",
            run: set_named_control,
        },
        Command {
            usage: "kata-time_settings KIND [NUMBER]...",
            summary: "the same, fischer MAIN INCREMENT or fischer-capped MAIN INCREMENT CAP LONGEST",
            run: set_named_control,
        },
        Command {
            usage: "kata-list_time_settings",
            summary: "the kinds of clock",
            run: |_, args, reply| args.end().map(|()| reply.line(KINDS)),
        },
        Command {
            usage: "time_left COLOUR SECONDS MOVES",
            summary: "corrects a clock; MOVES is 0 in main time, and counts periods in byo-yomi",
            run: |engine, mut args, _| {
                let seat = args.seat(2 + engine.further_clocks().len())?;
                let Seconds(left) = args.required("time")?;
                args.last("number of moves").map(|due| engine.clock(seat).correct(left, due))
            },
        },
    ];
}

fn set_named_control<S: Timed>(
    engine: &mut S,
    mut args: Args<'_>,
    _: &mut Reply<'_>,
) -> Result<(), Failure> {
    let kind = args.required::<String>("kind of clock")?.to_ascii_lowercase();
    let mut time = |what| args.required(what).map(|Seconds(time)| time);
    let control = match kind.as_str() {
        "none" => TimeControl::Unlimited,
        "absolute" => without_overtime(time("time")?),
        "canadian" | "byoyomi" | "byo-yomi" => {
            let (main, period, count) = (time("time")?, time("period")?, args.required("count")?);
            match kind.as_str() {
                _ if period.is_zero() || count == 0 => without_overtime(main),
                "canadian" => TimeControl::Canadian { main, period, moves: count },
                _ => TimeControl::ByoYomi { main, period, periods: count },
            }
        }
        "fischer" => TimeControl::Fischer { main: time("time")?, increment: time("increment")? },
        "fischer-capped" => {
            let (main, increment) = (time("time")?, time("increment")?);
            // A negative limit, which is read as no time, means none.
            let mut limit = |what| time(what).map(|t| if t.is_zero() { Duration::MAX } else { t });
            let (cap, longest_move) = (limit("cap")?, limit("longest move")?);
            TimeControl::FischerCapped { main: main.min(cap), increment, cap, longest_move }
        }
        _ => return Err(Failure::syntax(format!("{kind:.40} is not one of: {KINDS}"))),
    };
    args.end().map(|()| set_clocks(engine, control))
}

fn set_clocks(engine: &mut impl Timed, control: TimeControl) {
    *engine.clocks() = ByColor::from_fn(|_| Clock::new(control));
    engine.further_clocks().fill(Clock::new(control));
}

fn without_overtime(main: Duration) -> TimeControl {
    TimeControl::from_gtp(main, Duration::ZERO, 0)
}
