//! Every game on a board in the browser.
//!
//! The page knows no rules: it draws a [`view`] of a [`game`], and sends back what a person did.
//! The [`club`] keeps the open games, has a pool of [`engines`] move in them, and puts each change
//! in the [`store`]. Requests pass the [`guard`] on their way to the [`routes`].

mod advice;
mod catalogue;
mod club;
mod drawing;
mod engines;
mod game;
mod guard;
mod page;
mod problem;
mod routes;
mod store;
mod terms;
mod view;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use common::Seconds;
use common::model::{Language, LanguageOption, Message, Phrasebook};
use common::protocol::{print, unless_closed};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tokio::net::TcpListener;

use self::club::Club;
use self::engines::Engines;
use self::guard::Guard;
use self::store::Store;
use crate::client::watchdog::Watchdog;

static WORDS: Phrasebook = common::phrasebook!();

/// Play every game in the browser
#[derive(clap::Args)]
pub struct Options {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8361)]
    port: u16,
    /// Let in the phones and computers of this network, with a secret address and its QR code
    #[arg(long)]
    lan: bool,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
    /// The most time for an engine's move; a hint takes a quarter of it
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = move_time)]
    move_time: Duration,
    #[command(flatten)]
    language: LanguageOption,
}

fn move_time(text: &str) -> Result<Duration, String> {
    let most = engines::LONGEST_THOUGHT;
    match Seconds::positive(text).map_err(|cause| cause.to_string())? {
        time if time > most => Err(format!("the most is {} seconds", most.as_secs())),
        time => Ok(time),
    }
}

/// Serves the page until the program is ended. A visitor may choose another language.
pub fn run(options: &Options) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(serve(options, options.language.get()))
}

async fn serve(options: &Options, language: Language) -> Result<()> {
    let interface = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let busy = || WORDS.say("port-is-busy").with("port", options.port).text(language);
    let listener = TcpListener::bind((interface, options.port)).await.with_context(busy)?;
    let guard = Guard::new(listener.local_addr()?.port(), options.lan, language);

    let store = Store::open()?;
    let mut lines = greeting(&guard, options.lan)?;
    lines.push(WORDS.say("games-are-kept").with("folder", store.folder().display()));
    let watchdog = Watchdog::start().context("cannot start the watchdog")?;
    let club = Arc::new(Club::new(store, Engines::new(watchdog, options.move_time)));

    let text: String = lines.iter().map(|line| line.text(language) + "\n").collect();
    unless_closed(print(text))?;
    if !options.no_open
        && let Err(cause) = open::that_detached(guard.address(Ipv4Addr::LOCALHOST.into()))
    {
        log::warn!("cannot open a browser: {cause}");
    }
    Ok(axum::serve(listener, routes::router(club, guard)).await?)
}

/// Where the page is. The first line ends with its address.
fn greeting(guard: &Guard, lan: bool) -> Result<Vec<Message>> {
    let hosts = if lan { own_addresses()? } else { Vec::new() };
    let address = guard.address(hosts.first().copied().unwrap_or(Ipv4Addr::LOCALHOST.into()));
    let mut lines = vec![WORDS.say("club-is-at").with("address", &address)];
    if lan {
        // Light on dark, as in most terminals. Phones read either.
        let code = QrCode::new(&address)?;
        let mut picture = code.render::<Dense1x2>();
        picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark);
        lines.push(Message::verbatim(picture.build()));
        lines.push(if hosts.is_empty() { WORDS.say("no-network") } else { WORDS.say("scan-it") });
        let other = |&host| WORDS.say("other-network").with("address", guard.address(host));
        lines.extend(hosts.iter().skip(1).map(other));
    }
    Ok(lines)
}

/// This computer's addresses on its networks, the likeliest for a classroom first.
fn own_addresses() -> Result<Vec<IpAddr>> {
    let interfaces = if_addrs::get_if_addrs().context("cannot list the networks")?;
    let reachable = interfaces.iter().filter(|interface| !interface.is_loopback());
    let mut addresses: Vec<_> = reachable.map(|interface| interface.ip()).collect();
    addresses.retain(IpAddr::is_ipv4);
    // Wi-Fi mostly gives out 192.168 or 10, and containers take 172.
    let is_in = |address: &IpAddr, start| address.to_string().starts_with(start);
    addresses.sort_by_key(|address| (!is_in(address, "192.168."), !is_in(address, "10.")));
    Ok(addresses)
}
