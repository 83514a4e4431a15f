//! The page's files, which are a part of the program.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        [$($(($name, concat!($kind, "; charset=utf-8"), include_str!(concat!("page/", $name))),)*)*]
    };
}

/// A route for each file.
pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let files = files! {
        "text/html": "index.html";
        "image/svg+xml": "icon.svg";
        "text/css": "page.css" "board.css";
        "text/javascript": "main.js" "server.js" "dom.js" "lobby.js" "setup.js" "game.js" "panel.js"
            "adviser.js" "board.js" "hand.js" "geometry.js" "surfaces.js" "terrain.js" "pieces.js"
            "marks.js";
    };
    files.into_iter().fold(Router::new(), |router, (name, kind, text)| {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
    })
}
