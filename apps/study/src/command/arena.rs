//! `study arena`: the server and the bots of the example outside game.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use crate::web::arena::{self, Options, STYLES, Style};
use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use tacit_command::flags::{Json, Seed};
use tacit_command::terminal::{self, BadUsage};
use tacit_command::values;

/// The example outside game, a small shooter, which plans start from their command templates
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tacit study new cheat-report      a plan that uses it")]
pub enum Command {
    Serve(ServeArgs),
    Bot(BotArgs),
}

/// Serve one match: prints `listening` (but not with --json), and at the end the result as JSON
#[derive(clap::Args)]
#[command(after_help = r#"Example (then open http://127.0.0.1:9000/#a):
  tacit study arena serve --port 9000 --countdown 20 --roster '[{"name":"Elm","key":"a"},{"name":"Wren","key":"b"}]'"#)]
pub struct ServeArgs {
    /// The address to listen on
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The server's port
    #[arg(long, value_name = "N", value_parser = values::between(0, u16::MAX))]
    port: u16,
    /// The map to play on
    #[arg(long, default_value = "yard", value_parser = PossibleValuesParser::new(arena::map_names()))]
    map: String,
    /// Two to four players, each with a name, a key and perhaps a skin
    #[arg(long, value_name = "JSON")]
    roster: String,
    /// The length of time: how long the match may last
    #[arg(long, value_name = "S", default_value_t = 300.0, value_parser = values::seconds)]
    seconds: f64,
    /// Start this long after the port opens, whoever has joined by then
    #[arg(long, value_name = "S", default_value_t = 5.0, value_parser = values::within(0.0, 3600.0))]
    countdown: f64,
    /// End when one player has this score; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = values::within(0.0, 1e9))]
    score_limit: f64,
    /// End at this many kills in all; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = values::within(0.0, 1e9))]
    total_score_limit: f64,
    #[command(flatten)]
    seed: Seed,
    /// Go up to this many times faster, while every player keeps up
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::count::<u32>)]
    speed: u32,
    #[command(flatten)]
    json: Json,
}

/// Play one seat of a match
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tacit study arena bot --port 9000 --key b --style dodger")]
pub struct BotArgs {
    /// The server's machine
    #[arg(long, value_name = "HOST", default_value = "127.0.0.1")]
    server: String,
    /// The server's port
    #[arg(long, value_name = "N", value_parser = values::between(0, u16::MAX))]
    port: u16,
    /// The key of the seat to take
    #[arg(long)]
    key: String,
    /// How to play
    #[arg(long, default_value = "dodger", value_parser = style_name())]
    style: Style,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    json: Json,
}

fn style_name() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(STYLES.map(|style| style.name))
        .try_map(|name| STYLES.into_iter().find(|style| style.name == name).ok_or("no such style"))
}

pub fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(args) => serve(args),
        Command::Bot(BotArgs { server, port, key, style, seed, json }) => {
            let place = server
                .parse()
                .map_or(format!("{server}:{port}"), |ip| SocketAddr::new(ip, port).to_string());
            arena::play(&format!("http://{place}"), &key, style, seed.get())
                .with_context(|| format!("cannot play at {place}"))?;
            if json.is_on() {
                terminal::print_json(&serde_json::json!({ "style": style.name }))?;
            }
            Ok(())
        }
    }
}

fn serve(args: ServeArgs) -> anyhow::Result<()> {
    let ServeArgs { map, seconds, score_limit, total_score_limit, speed, .. } = args;
    let seed = args.seed.get();
    if seconds > 86_400.0 {
        anyhow::bail!(BadUsage("--seconds must be at most 86400".into()));
    }
    let players = serde_json::from_str(&args.roster)
        .map_err(|error| BadUsage(format!("--roster: {error}")))?;
    let address = SocketAddr::new(args.host, args.port);
    let countdown = Duration::from_secs_f64(args.countdown);
    let options = Options {
        address,
        map,
        players,
        seconds,
        countdown,
        score_limit,
        total_score_limit,
        seed,
        speed,
    };
    let listening = || if args.json.is_on() { Ok(()) } else { terminal::print("listening") };
    let result =
        arena::serve(&options, listening).with_context(|| format!("cannot serve on {address}"))?;
    Ok(terminal::print_json(&result)?)
}
