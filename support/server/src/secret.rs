//! Keeps out whoever has not been given the printed URL.
//!
//! The secret is the first segment of every path, so a page reaches its routes by relative URLs.
//! A cookie would not do: browsers send it to every other port of the same host.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use subtle::ConstantTimeEq;

const REFUSAL: (StatusCode, &str) = (
    StatusCode::FORBIDDEN,
    "This address is incomplete, or belongs to an earlier run of Tacit.\n\
     Open the whole URL that the running command printed. It changes with every run.\n",
);

/// 128 random bits, in hexadecimal.
#[derive(Clone)]
pub struct Secret(Arc<str>);

impl Secret {
    pub fn new() -> Result<Self, getrandom::Error> {
        Ok(Self(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?).into()))
    }

    fn is(&self, given: &str) -> bool {
        self.0.as_bytes().ct_eq(given.as_bytes()).into()
    }

    /// Moves all of `pages` under `/SECRET`, and returns that prefix with them.
    pub fn protect(self, pages: Router) -> (Router, String) {
        let prefix = format!("/{}", self.0);
        // `shared/run.js` asks this whether its page still belongs to the running server.
        let pages = pages.route("/running", get(()));
        (Router::new().fallback_service(pages).layer(from_fn_with_state(self, check)), prefix)
    }

    /// A route that redirects to `target` just once, and its path. It is for starting a browser,
    /// whose command line every user of the machine can read.
    pub fn single_use_link(self, target: String) -> (Router, String) {
        let (path, used) = (format!("/open/{}", self.0), Arc::new(AtomicBool::new(false)));
        let open = move |Path(given): Path<String>| async move {
            let is_first = self.is(&given) && !used.swap(true, Ordering::Relaxed);
            is_first.then(|| Redirect::to(&target)).ok_or(REFUSAL)
        };
        (Router::new().route("/open/{secret}", get(open)), path)
    }
}

async fn check(State(secret): State<Secret>, mut request: Request, next: Next) -> Response {
    let target = request.uri().path_and_query().map_or("", |target| target.as_str());
    // Scripts and styles are the same in every copy of Tacit, and pages import them by full path.
    if target.starts_with("/assets/") {
        return next.run(request).await;
    }
    let target = target.trim_start_matches('/');
    let (given, rest) = target.split_at(target.find('/').unwrap_or(target.len()));
    if !secret.is(given) {
        return REFUSAL.into_response();
    }
    // Without the final slash, the page's relative URLs would lose the secret.
    let Ok(uri) = rest.parse() else { return Redirect::to(&format!("/{given}/")).into_response() };
    *request.uri_mut() = uri;
    next.run(request).await
}
