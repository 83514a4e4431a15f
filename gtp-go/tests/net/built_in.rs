//! What the built-in network must know, whichever training made it.

use std::sync::Arc;

use common::go::{Counting, Game, KoRule, Rules, Size, Tax};
use gtp_go::net::{Description, Evaluator, Network, Passes, Runner};

/// A network that has met two rules only together can be a hundred points out when they part.
#[test]
fn the_empty_board_is_about_even_under_every_mix_of_rules() {
    let network = Arc::new(Network::new(Description::built_in()));
    let (mut encoder, mut runner) = (network.encoder(), Runner::new(network));
    for &(_, ko) in KoRule::NAMES {
        for &(_, counting) in Counting::NAMES {
            for &(_, tax) in Tax::NAMES {
                for (suicide, button) in [(false, false), (true, false), (false, true)] {
                    let button = button && counting == Counting::Area;
                    let rules = Rules { ko, counting, tax, suicide, button, ..Rules::CHINESE };
                    let features =
                        encoder.encode(&Game::new(Size::MAX, rules, 7.0), Passes::AsPlayed);
                    let lead = runner.evaluate(&features).lead;
                    assert!(lead.abs() < 3.0, "Black leads by {lead} under {rules:?}");
                }
            }
        }
    }
}
