//! Asking a server for JSON, as a page does. Bots, scripted judges and tests use it.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const TIMEOUT: Option<Duration> = Some(Duration::from_secs(120));

/// A client of the routes under one address. It ignores any proxy that is set.
#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub agent: ureq::Agent,
}

impl Client {
    pub fn at(url: String) -> Self {
        // Not one timeout for the whole call, which costs a thread for each request.
        let config = ureq::Agent::config_builder().proxy(None).timeout_connect(TIMEOUT);
        let config = config.timeout_recv_response(TIMEOUT).timeout_recv_body(TIMEOUT);
        Self { url, agent: config.build().into() }
    }

    pub fn get(&self, path: &str) -> Result<Value, ureq::Error> {
        self.agent.get(format!("{}/{path}", self.url)).call()?.body_mut().read_json()
    }

    /// Posts `body`, and returns the reply.
    pub fn exchange<T: DeserializeOwned>(
        &self,
        path: &str,
        body: impl Serialize,
    ) -> Result<T, ureq::Error> {
        let reply = self
            .agent
            .post(format!("{}/{path}", self.url))
            .send_json(body)?
            .body_mut()
            .read_to_vec()?;
        Ok(serde_json::from_slice(if reply.is_empty() { b"null" } else { &reply })?)
    }

    pub fn post(&self, path: &str, body: Value) -> Result<(), ureq::Error> {
        self.exchange::<Value>(path, body).map(drop)
    }

    /// Submits a participant's form.
    pub fn submit(&self, step: impl Serialize, answers: Value) -> Result<(), ureq::Error> {
        self.post("forms", json!({ "step": step, "answers": answers }))
    }
}
