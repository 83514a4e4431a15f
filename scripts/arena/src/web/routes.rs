//! The requests that the page makes. Each takes `lang`, and is refused with a line of plain text.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};
use common::catalog;
use common::model::{Language, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::club::{Club, blocking};
use super::engines::Question;
use super::game::{Action, Game};
use super::guard::{self, Guard};
use super::problem::Problem;
use super::store::{Id, Stored};
use super::terms::{TOP_LEVEL, Terms};
use super::view::view;
use super::{WORDS, advice, catalogue, page};

/// The games that one request lists.
const LISTED_GAMES: usize = 40;
/// The longest wait for an engine's move. A browser has only six connections for all its tabs.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// The moves that analysis compares.
const CANDIDATES: usize = 5;

type Shared = State<Arc<Club>>;
type Spoken = Extension<Language>;
type Answer = Result<Json<Value>, Problem>;

pub fn router(club: Arc<Club>, guard: Guard) -> Router {
    page::router()
        .route("/api/catalogue", get(offer))
        .route("/api/preview", post(preview))
        .route("/api/upload/{game}", post(upload))
        .route("/api/games", get(list).post(create))
        .route("/api/games/{id}", get(look).post(act).delete(remove))
        .route("/api/games/{id}/file", get(download))
        .route("/api/games/{id}/advice", post(advise))
        .route("/api/games/{id}/branch", post(branch))
        .layer(DefaultBodyLimit::max(guard::MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
        .with_state(club)
}

async fn offer(Extension(language): Spoken) -> Json<Value> {
    Json(blocking(move || catalogue::catalogue(language)).await)
}

async fn preview(Extension(language): Spoken, Json(terms): Json<Terms>) -> Answer {
    blocking(move || {
        terms.control()?;
        Ok(Json(catalogue::preview(&*terms.open()?.1, language)))
    })
    .await
}

async fn create(State(club): Shared, Json(terms): Json<Terms>) -> Answer {
    let id = blocking(move || club.store.add(&Game::replay(terms, Vec::new())?)).await?;
    Ok(Json(json!({"id": id})))
}

/// A saved game becomes a new one, with people in all its seats.
async fn upload(club: Shared, Path(game): Path<String>, file: Bytes) -> Answer {
    let usual = Variant::from(catalog::find(&game)?);
    let loaded = blocking(move || usual.load(&file)).await;
    let (variant, table) = loaded.map_err(|why| WORDS.say("cannot-load").about("why", why))?;
    create(club, Json(Terms::continuing(&variant, &*table))).await
}

#[derive(Deserialize)]
struct Ply {
    ply: usize,
}

async fn branch(club: Shared, Path(id): Path<Id>, Json(Ply { ply }): Json<Ply>) -> Answer {
    let terms = club.visit(&id, move |open| Ok(open.game.branch(ply))).await?;
    create(club, Json(terms)).await
}

#[derive(Deserialize)]
struct Listing {
    #[serde(default)]
    skip: usize,
}

async fn list(State(club): Shared, Extension(language): Spoken, query: Query<Listing>) -> Answer {
    blocking(move || {
        let games = club.store.list()?;
        let listed = games.iter().skip(query.skip).take(LISTED_GAMES).map(|(id, time)| {
            let (game, about) = match club.store.read(id) {
                Ok(stored) => (stored.terms.game.clone(), about(&stored, language)),
                Err(Problem(_, why)) => (String::new(), vec![why.text(language)]),
            };
            let time = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
            json!({"id": id, "game": game, "about": about, "time": time})
        });
        Ok(Json(json!({"games": Value::from_iter(listed), "total": games.len()})))
    })
    .await
}

/// Who plays, and how far they have come.
fn about(Stored { summary, .. }: &Stored, language: Language) -> Vec<String> {
    let players = summary.players.iter().map(|player| player.label().text(language));
    let progress = if summary.is_over { WORDS.say("ended-after") } else { WORDS.say("going-on") };
    let progress = progress.count("moves", summary.moves).text(language);
    vec![Vec::from_iter(players).join(" – "), progress]
}

#[derive(Clone, Copy, Deserialize)]
struct Look {
    /// The moves to show, if not all.
    ply: Option<usize>,
    /// The revision that the page has.
    after: Option<usize>,
}

/// The game, or no content if the page has it already. An engine's move is waited for.
async fn look(
    State(club): Shared,
    Extension(language): Spoken,
    Path(id): Path<Id>,
    Query(Look { ply, after }): Query<Look>,
) -> Result<Response, Problem> {
    let mut changes = club.watch(&id);
    let news = || {
        club.visit(&id, move |open| {
            let is_news = after != Some(open.game.revision());
            Ok((is_news.then(|| view(open, ply, language)), open.game.chore().is_some()))
        })
    };
    let shown = match news().await? {
        (None, true) => {
            tokio::time::timeout(LONGEST_WAIT, changes.changed()).await.ok();
            news().await?.0
        }
        (shown, _) => shown,
    };
    Ok(shown.map_or(StatusCode::NO_CONTENT.into_response(), |shown| Json(shown).into_response()))
}

async fn act(
    State(club): Shared,
    Extension(language): Spoken,
    Path(id): Path<Id>,
    Json(action): Json<Action>,
) -> Answer {
    club.visit(&id, move |open| {
        open.game.act(action)?;
        Ok(Json(view(open, None, language)))
    })
    .await
}

async fn remove(State(club): Shared, Path(id): Path<Id>) -> Result<StatusCode, Problem> {
    club.remove(&id).await.map(|()| StatusCode::NO_CONTENT)
}

async fn download(
    State(club): Shared,
    Extension(language): Spoken,
    Path(id): Path<Id>,
) -> Result<impl IntoResponse, Problem> {
    let (game, (extension, text)) = club
        .visit(&id, move |open| Ok((open.game.variant.entry().id, open.game.saved(language))))
        .await?;
    let disposition = format!("attachment; filename=\"{game}-{id}.{extension}\"");
    // As plain text, some browsers would add `.txt` to an SGF file's name.
    let kind = "application/octet-stream".to_owned();
    Ok(([(header::CONTENT_DISPOSITION, disposition), (header::CONTENT_TYPE, kind)], text))
}

/// How hard to look. Analysis asks for a glance, and then for a study.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Effort {
    Hint,
    Glance,
    Study,
}

#[derive(Deserialize)]
struct Wish {
    ply: usize,
    effort: Effort,
}

async fn advise(
    State(club): Shared,
    Extension(language): Spoken,
    Path(id): Path<Id>,
    Json(Wish { ply, effort }): Json<Wish>,
) -> Answer {
    let (count, time) = match effort {
        Effort::Hint => (1, club.engines.move_time / 4),
        Effort::Glance => (CANDIDATES, club.engines.move_time / 8),
        Effort::Study => (CANDIDATES, club.engines.move_time),
    };
    let question = club.visit(&id, move |open| {
        let (variant, table) = (open.game.variant.clone(), open.game.table_at(Some(ply)));
        Ok(Question { variant, level: TOP_LEVEL, table, line: open.game.line(), time })
    });
    let answer = club
        .engines
        .advise(question.await?, move |client, table| advice::ask(client, table, count, language));
    let cause = match answer.await {
        Some(Ok(candidates)) => return Ok(Json(candidates)),
        Some(Err(cause)) => WORDS.say("no-advice").about("cause", cause),
        None => WORDS.say("too-busy"),
    };
    Err(Problem(StatusCode::SERVICE_UNAVAILABLE, cause))
}
