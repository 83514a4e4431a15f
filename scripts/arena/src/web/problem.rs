//! Why a request was refused.

use axum::Extension;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use common::model::{Message, Refusal};

/// A status and its cause, which the guard words in the visitor's language.
#[derive(Debug)]
pub struct Problem(pub StatusCode, pub Message);

impl From<Message> for Problem {
    fn from(cause: Message) -> Problem {
        Problem(StatusCode::BAD_REQUEST, cause)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Problem {
        Message::from(refusal).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.0, Extension(self.1)).into_response()
    }
}
