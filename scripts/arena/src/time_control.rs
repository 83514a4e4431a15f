//! The clock of a match, as its option writes it.

use common::Seconds;
use common::clock::TimeControl;
use nom::branch::alt;
use nom::character::complete::{char, one_of, u32 as number};
use nom::combinator::{all_consuming, opt, verify};
use nom::number::complete::recognize_float;
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// Reads `MAIN`, `MAIN+INCREMENT`, `MAIN+PERIOD/MOVES` or `MAIN+PERIODSxPERIOD`, in seconds.
pub fn parse(text: &str) -> Result<TimeControl, String> {
    let seconds = || {
        verify(recognize_float, |text: &str| !text.starts_with('-'))
            .map_res(str::parse)
            .map(|Seconds(time)| time)
    };
    let count = || verify(number, |&count| count > 0);
    let parsed: IResult<&str, _> = all_consuming(seconds().flat_map(|main| {
        let overtime =
            alt((
                (count(), one_of("xX×"), seconds()).map(move |(periods, _, period)| {
                    TimeControl::ByoYomi { main, period, periods }
                }),
                (seconds(), char('/'), count())
                    .map(move |(period, _, moves)| TimeControl::Canadian { main, period, moves }),
                seconds().map(move |increment| TimeControl::Fischer { main, increment }),
            ));
        opt(preceded(char('+'), overtime))
            .map(move |control| control.unwrap_or(TimeControl::Absolute(main)))
    }))
    .parse(text);
    match parsed.map(|(_, control)| control) {
        Ok(
            TimeControl::Absolute(time)
            | TimeControl::Fischer { main: time, .. }
            | TimeControl::Canadian { period: time, .. }
            | TimeControl::ByoYomi { period: time, .. },
        ) if time.is_zero() => Err("that leaves no time for a move".to_owned()),
        Ok(control) => Ok(control),
        Err(_) => Err("expected seconds as 60 (absolute), 60+1 (Fischer), 60+30/10 (Canadian) or 60+3x10 (byo-yomi)".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_four_clocks_are_told_apart() {
        let (main, period) = (Duration::from_secs(60), Duration::from_millis(500));
        assert_eq!(parse("60"), Ok(TimeControl::Absolute(main)));
        assert_eq!(parse("60+0.5"), Ok(TimeControl::Fischer { main, increment: period }));
        assert_eq!(parse("60+0.5/10"), Ok(TimeControl::Canadian { main, period, moves: 10 }));
        assert_eq!(parse("60+3x0.5"), Ok(TimeControl::ByoYomi { main, period, periods: 3 }));
        for bad in ["", "0", "-5", "1m", "60+", "60+5/0", "60+0x5", "0+1"] {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }
}
