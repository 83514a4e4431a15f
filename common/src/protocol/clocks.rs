//! GTP's two commands about time, for any engine that keeps clocks.

use super::{Command, Seconds};
use crate::ByColor;
use crate::clock::{Clock, TimeControl};

/// An engine that keeps both sides' clocks.
pub trait Timed: 'static {
    /// The clocks, for a controller to set.
    fn clocks(&mut self) -> &mut ByColor<Clock>;
}

impl<S: Timed> Command<S> {
    /// `time_settings` and `time_left`, to be listed among a service's commands.
    pub const CLOCKS: &'static [Command<S>] = &[
        Command {
            usage: "time_settings MAIN PERIOD MOVES",
            summary: "main time in seconds, then that many moves in every period",
            run: |engine, mut args, _| {
                let (Seconds(main), Seconds(period)) =
                    (args.required("time")?, args.required("period")?);
                let control = TimeControl::from_gtp(main, period, args.last("number of moves")?);
                *engine.clocks() = ByColor::from_fn(|_| Clock::new(control));
                Ok(())
            },
        },
        Command {
            usage: "time_left COLOUR SECONDS MOVES",
            summary: "corrects a clock; MOVES is 0 in main time",
            run: |engine, mut args, _| {
                let (color, Seconds(left)) = (args.required("colour")?, args.required("time")?);
                args.last("number of moves").map(|due| engine.clocks()[color].correct(left, due))
            },
        },
    ];
}
