//! `gtp-go bench`: the search's speed.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use common::Seconds;
use common::go::Size;
use common::protocol::print;
use gtp_go::bench;

use crate::options::Options;

#[derive(Args)]
pub struct Arguments {
    /// The board's size
    #[arg(long, value_name = "N", default_value = "19", value_parser = board_size)]
    size: Size,
    /// How long to search
    #[arg(long, default_value = "5", value_parser = Seconds::positive)]
    seconds: Duration,
    /// Do without AVX-512
    #[arg(long)]
    avx2: bool,
}

fn board_size(text: &str) -> Result<Size> {
    Ok(Size::new(text.parse()?)?)
}

pub fn run(&Arguments { size, seconds, avx2 }: &Arguments, options: &Options) -> Result<()> {
    let (network, threads) = (options.network()?, options.settings().threads);
    let heading = format!("network {}\nsize {size}\nthreads {threads}", network.name());
    let report = bench::run(network, bench::level(avx2), size, threads, seconds);
    Ok(print(format_args!("{heading}\n{report}\n"))?)
}
