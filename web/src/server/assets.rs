//! Files from `web/assets`, embedded in the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;

/// One embedded file. It is also a reply, so a page's route is `get(PAGE)`.
#[derive(Clone, Copy)]
pub struct Asset {
    pub(crate) path: &'static str,
    pub(crate) body: &'static str,
}

/// The [`Asset`] at this path under `web/assets`.
macro_rules! embed {
    ($path:literal) => {
        $crate::server::Asset {
            path: $path,
            body: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path)),
        }
    };
}
pub(crate) use embed;

impl IntoResponse for Asset {
    fn into_response(self) -> Response {
        let kind = match self.path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/plain; charset=utf-8",
        };
        ([(CONTENT_TYPE, kind)], self.body).into_response()
    }
}

/// Serves each file at `/assets/PATH`.
pub fn assets(files: &[Asset]) -> Router {
    files.iter().fold(Router::new(), |router, &file| {
        router.route(&format!("/assets/{}", file.path), get(file))
    })
}

/// What every page loads.
pub(super) fn shared() -> Router {
    let icon = embed!("shared/icon.svg");
    assets(&[embed!("shared/style.css"), embed!("shared/dom.js"), embed!("shared/request.js")])
        .route("/favicon.ico", get(icon))
}
