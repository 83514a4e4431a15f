//! Who may ask, in which language they are answered, and the headers of every answer.
//!
//! Any site that the teacher visits can make the browser send requests here. Such a request has that
//! site in `Origin`, or, if the site has pointed its own name at this computer, in `Host`.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use common::model::{Language, Message};

use super::WORDS;
use super::problem::Problem;

/// The most that a request may hold, an uploaded game included.
pub const MAX_BODY_BYTES: usize = 1 << 20;

/// The page runs and loads nothing but its own files, and no other page may frame it.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    port: u16,
    /// The secret of `--lan`. It comes in the address once, and then in a cookie.
    token: Option<String>,
    language: Language,
}

impl Guard {
    pub fn new(port: u16, lan: bool, language: Language) -> Guard {
        Guard { port, token: lan.then(|| format!("{:032x}", rand::random::<u128>())), language }
    }

    /// The page's address, with the secret if there is one.
    pub fn address(&self, host: IpAddr) -> String {
        let query = self.token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default();
        format!("http://{}/{query}", SocketAddr::new(host, self.port))
    }

    /// Ports share their cookies.
    fn cookie_name(&self) -> String {
        format!("boyi-{}", self.port)
    }

    /// A number cannot be pointed anywhere else, and nor can `localhost`.
    fn is_own(&self, host: &str) -> bool {
        host.parse::<Authority>().is_ok_and(|host| {
            match host.host().trim_matches(['[', ']']).parse::<IpAddr>() {
                Ok(address) => address.is_loopback() || self.token.is_some(),
                Err(_) => host.host().eq_ignore_ascii_case("localhost"),
            }
        })
    }

    fn is_token(&self, given: Option<&str>) -> bool {
        // Every byte is compared, so that the time taken tells nothing.
        self.token.as_ref().zip(given).is_some_and(|(token, given)| {
            let difference = token.bytes().zip(given.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
            token.len() == given.len() && difference == 0
        })
    }

    fn check(&self, request: &Request) -> Result<(), Problem> {
        let field = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        let host = field(header::HOST).unwrap_or_default();
        let cookie = value(field(header::COOKIE), ';', &self.cookie_name());
        let cause = if !self.is_own(host) {
            WORDS.say("foreign-host")
        } else if field(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
            WORDS.say("foreign-origin")
        } else if self.token.is_some()
            && !self.is_token(cookie)
            && !self.is_token(parameter(request, "token"))
        {
            WORDS.say("no-token")
        } else {
            return Ok(());
        };
        Err(Problem(StatusCode::FORBIDDEN, cause))
    }
}

/// The value of `name` in a list such as `a=1&b=2`.
fn value<'a>(list: Option<&'a str>, separator: char, name: &str) -> Option<&'a str> {
    list?.split(separator).find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

fn parameter<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    value(request.uri().query(), '&', name)
}

/// Stands before every route, and hands it the [`Language`] as an extension.
pub async fn admit(State(guard): State<Arc<Guard>>, mut request: Request, next: Next) -> Response {
    let asked = parameter(&request, "lang").and_then(|code| code.parse().ok());
    let language = asked.unwrap_or(guard.language);
    let token = parameter(&request, "token").filter(|&given| guard.is_token(Some(given)));
    let cookie = token.map(|token| {
        let cookie = format!("{}={token}; Path=/; HttpOnly; SameSite=Lax", guard.cookie_name());
        [(header::SET_COOKIE, cookie)]
    });
    request.extensions_mut().insert(language);
    let mut response = match guard.check(&request) {
        Ok(()) => (cookie, next.run(request).await).into_response(),
        Err(problem) => problem.into_response(),
    };
    if response.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let cause = WORDS.say("too-large").count("megabytes", MAX_BODY_BYTES >> 20);
        response.extensions_mut().insert(cause);
    }
    if let Some(cause) = response.extensions().get::<Message>() {
        response = (response.status(), cause.text(language)).into_response();
    }
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
