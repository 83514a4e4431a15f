//! A request for analysis: which turns, how to search them, and what to report.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::{Map, Value};

use super::fields::{Fault, Fields};
use super::record::Record;
use crate::config::{NO_HUMAN_MODEL, Params, SEARCH, as_text};
use crate::search::{Ban, Limits, MoveSet, OpenSearch, Wanted, WantedOwners};

/// The parameters that a query may give as fields of its own, which go before `overrideSettings`.
const OWN_FIELDS: [&str; 4] =
    ["maxVisits", "analysisPVLen", "rootPolicyTemperature", "rootFpuReductionMax"];
/// The visits of a search that has no limit and that nobody watches.
const DEFAULT_VISITS: u32 = 500;
/// The most warnings about one query's fields.
const MOST_WARNINGS: usize = 100;

/// The optional parts of a reply.
pub struct Parts {
    pub root_owners: WantedOwners,
    pub move_owners: WantedOwners,
    pub policy: bool,
    pub line_visits: bool,
    pub no_result: bool,
}

/// What all turns of a query share.
pub struct Query {
    pub id: String,
    record: Record,
    bans: Vec<Ban>,
    params: Params,
    pub parts: Parts,
    /// When to report during a search: first after this long, and then at this interval.
    pub first_report: Option<Duration>,
    pub report_interval: Option<Duration>,
}

/// A query that can be answered.
pub struct Accepted {
    pub query: Query,
    /// The turns to analyse, each with its priority.
    pub turns: BTreeMap<usize, i64>,
    pub warnings: Vec<Fault>,
}

impl Query {
    pub fn read(
        id: &str,
        mut fields: Fields,
        defaults: &Params,
        warns_of_unused: bool,
    ) -> Result<Accepted, Fault> {
        let record = Record::read(&mut fields)?;
        let turns = read_turns(&mut fields, record.last_turn())?;
        let mut params = defaults.clone();
        let mut warnings = Vec::from_iter(override_params(&mut fields, &mut params)?);
        let report_interval = seconds(&mut fields, "reportDuringSearchEvery")?;
        let query = Query {
            id: id.to_owned(),
            bans: record.read_bans(&mut fields)?,
            record,
            params,
            parts: Parts::read(&mut fields)?,
            first_report: seconds(&mut fields, "firstReportDuringSearchAfter")?.or(report_interval),
            report_interval,
        };
        if warns_of_unused {
            let unused = |field: &String| Fault::new(field, "Unexpected or unused field");
            warnings.extend(fields.0.keys().take(MOST_WARNINGS).map(unused));
        }
        Ok(Accepted { query, turns, warnings })
    }

    /// The search of one turn, whose time starts now.
    pub fn search(&self, turn: usize) -> OpenSearch {
        let Params { settings, preferences } = &self.params;
        let is_unbounded = settings.move_time.is_none() && self.first_report.is_none();
        let limits = Limits {
            visits: preferences.visits(settings).or(is_unbounded.then_some(DEFAULT_VISITS)),
            deadline: settings.move_time.map(|time| Instant::now() + time),
            ..Limits::default()
        };
        OpenSearch::new(self.record.game(turn), self.bans.clone(), preferences.tuning, limits)
    }

    /// What a reply needs of a search.
    pub fn wanted(&self, search: &OpenSearch) -> Wanted {
        Wanted {
            moves: MoveSet::all(search.game()),
            least_moves: 0,
            most_moves: usize::MAX,
            line_length: self.params.preferences.line_length,
            view: self.params.preferences.view,
            root_owners: self.parts.root_owners,
            move_owners: self.parts.move_owners,
        }
    }
}

impl Parts {
    fn read(fields: &mut Fields) -> Result<Parts, Fault> {
        let mut owners = |means, deviations| {
            Ok(WantedOwners { means: fields.flag(means)?, deviations: fields.flag(deviations)? })
        };
        Ok(Parts {
            root_owners: owners("includeOwnership", "includeOwnershipStdev")?,
            move_owners: owners("includeMovesOwnership", "includeMovesOwnershipStdev")?,
            policy: fields.flag("includePolicy")?,
            line_visits: fields.flag("includePVVisits")?,
            no_result: fields.flag("includeNoResultValue")?,
        })
    }
}

fn read_turns(fields: &mut Fields, last: usize) -> Result<BTreeMap<usize, i64>, Fault> {
    let expected = format!("a list of turn numbers from 0 to {last}");
    let in_game = |turns: &Vec<usize>| turns.iter().all(|&turn| turn <= last);
    let turns = fields.checked("analyzeTurns", &expected, in_game)?;
    let one_each = |all: &Vec<i64>| turns.as_ref().is_some_and(|turns| turns.len() == all.len());
    let expected = "a list with a whole number for each entry of analyzeTurns";
    let priorities = fields.checked("priorities", expected, one_each)?;
    let priority: Option<i64> = fields.optional("priority", "a whole number")?;
    if priority.is_some() && priorities.is_some() {
        return Err(Fault::new("priority", "Cannot be given together with priorities"));
    }
    let priorities =
        priorities.into_iter().flatten().chain(std::iter::repeat(priority.unwrap_or(0)));
    Ok(turns.unwrap_or(vec![last]).into_iter().zip(priorities).collect())
}

/// Obeys `overrideSettings` and the [`OWN_FIELDS`]. Returns a warning if some keys mean nothing here.
fn override_params(fields: &mut Fields, params: &mut Params) -> Result<Option<Fault>, Fault> {
    const FIELD: &str = "overrideSettings";
    let mut overrides: Map<String, Value> =
        fields.optional(FIELD, "an object")?.unwrap_or_default();
    if overrides.remove("humanSLProfile").is_some_and(|profile| profile != "") {
        return Err(Fault::new(FIELD, NO_HUMAN_MODEL));
    }
    for param in SEARCH {
        if let Some(text) = overrides.remove(param.name).as_ref().map(as_text) {
            let bad = |cause| Fault::new(FIELD, format!("Bad {} {text:.40}: {cause}", param.name));
            (param.set)(params, &text).map_err(bad)?;
        }
        if OWN_FIELDS.contains(&param.name)
            && let Some(number) = fields.optional::<f64>(param.name, "a number")?
        {
            let bad = |cause| Fault::new(param.name, format!("Bad value: {cause}"));
            (param.set)(params, &number.to_string()).map_err(bad)?;
        }
    }
    let ignored: Vec<&str> = overrides.keys().map(String::as_str).collect();
    let warning = || Fault::new(FIELD, format!("Ignored config params: {}", ignored.join(",")));
    Ok((!ignored.is_empty()).then(warning))
}

fn seconds(fields: &mut Fields, field: &str) -> Result<Option<Duration>, Fault> {
    let in_range = |seconds: &f64| (0.001..=1e6).contains(seconds);
    let seconds = fields.checked(field, "a number of seconds from 0.001 to 1000000", in_range)?;
    Ok(seconds.map(Duration::from_secs_f64))
}
