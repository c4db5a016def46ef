//! The flags and the running of every command that opens a page.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use tacit_command::flags::Json;
use tacit_command::{terminal, values};

use crate::secret::Secret;
use crate::{Address, Router, Server};

#[derive(clap::Args)]
#[group(id = "serving")]
#[command(next_help_heading = "Serving")]
pub struct Args {
    /// The server's port; 0 takes any free one [default: 8228, or any if that is busy]
    #[arg(long, value_name = "N", value_parser = values::between(0, u16::MAX))]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    pub host: IpAddr,
    /// A host name to answer to, besides localhost and plain addresses; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    json: Json,
}

impl Args {
    /// Whether only this machine can reach the page.
    pub fn is_local(&self) -> bool {
        self.host.is_loopback() && self.allow_host.is_empty()
    }

    pub fn bind(&self) -> anyhow::Result<Server> {
        let names = self.allow_host.clone();
        Server::bind(Address { ip: self.host, port: self.port, names })
    }

    /// Puts `pages` behind a new secret, prints the URL of the one at `path`, opens it, and serves
    /// until Ctrl-C.
    pub fn serve(&self, server: Server, pages: Router, path: &str) -> anyhow::Result<()> {
        let (pages, prefix) = Secret::new()?.protect(pages);
        self.serve_with_own_secrets(server, pages, &format!("{prefix}{path}"))
    }

    /// As [`serve`](Self::serve), for a study, whose routes check a secret for each person.
    pub fn serve_with_own_secrets(
        &self,
        server: Server,
        pages: Router,
        path: &str,
    ) -> anyhow::Result<()> {
        let (opener, opener_path) = Secret::new()?.single_use_link(path.into());
        let [url, opener_url] = [path, &opener_path].map(|path| format!("{}{path}", server.url()));
        let pages = if self.no_open { pages } else { pages.merge(opener) };
        let interrupted = terminal::interrupted();
        let _running = server.start(pages);
        self.json.print(&serde_json::json!({ "url": url }), &url)?;
        if !self.host.is_loopback() {
            terminal::note(
                "other machines can reach this page, and plain HTTP does not hide its URL",
            );
        }
        if !self.no_open && open::that_detached(opener_url).is_err() {
            terminal::note("no browser could be started; open that URL yourself");
        }
        terminal::tell("Press Ctrl-C to stop.");
        while !interrupted.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }
}
