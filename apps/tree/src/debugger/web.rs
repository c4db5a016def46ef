//! The debugger's page, and what it calls.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use tacit_core::tree::Tree;
use tacit_server::embed;

use super::source::Shared;
use super::{History, Query, View};

type Reply<T> = Result<Json<T>, (StatusCode, String)>;

/// The page at `/tree`.
pub fn pages(history: Shared) -> Router {
    let files = [
        embed!("tree", "main.js"),
        embed!("tree", "outline.js"),
        embed!("tree", "panels.js"),
        embed!("tree", "timeline.js"),
        embed!("tree", "style.css"),
    ];
    Router::new()
        .route("/tree", get(embed!("tree", "index.html")))
        .route("/tree/view", post(view))
        .route("/tree/nodes/{fingerprint}", get(nodes))
        .with_state(history)
        .merge(tacit_server::assets(&files))
}

/// Reads the history, off the server's own threads.
async fn with<T: Send + 'static>(
    State(history): State<Shared>,
    read: impl FnOnce(&History) -> Option<T> + Send + 'static,
) -> Reply<T> {
    let done = tokio::task::spawn_blocking(move || read(&history.lock())).await;
    let found = done.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
    found.map(Json).ok_or((StatusCode::NOT_FOUND, "the trace has no such tree".into()))
}

async fn view(history: State<Shared>, Json(query): Json<Query>) -> Reply<View> {
    with(history, move |history| Some(history.view(query))).await
}

async fn nodes(history: State<Shared>, Path(fingerprint): Path<u32>) -> Reply<serde_json::Value> {
    with(history, move |history| {
        let tree = Tree::reopen(history.trees.get(&fingerprint)?).ok()?;
        serde_json::to_value(crate::rows(&tree)).ok()
    })
    .await
}
