//! Tidy tables for R or pandas: one observation a row, and an empty cell for a missing value.

mod folder;
mod recordings;

use std::collections::HashSet;
use std::io::{self, Write};
use std::iter::Peekable;

use serde_json::{Value, json};
use tacit_files::spreadsheet_safe;

pub(super) use folder::{check, write};

use super::{Report, findings};
use crate::analysis::{Grade, Judge, Topic};
use crate::plan::{HUMANNESS, Kind, REPORTS, WEIGHTED_HUMANNESS};
use crate::record::{Form, Played, Record, Seat, Standing, Step, asked, hanabi};

/// Each row is a JSON list.
type Rows<'a> = Box<dyn Iterator<Item = Value> + 'a>;

/// One file of a report's folder.
struct Table<'a> {
    file: String,
    /// The header of a CSV file. Without one, each row is a line of JSON.
    header: Option<&'static str>,
    rows: Peekable<Rows<'a>>,
    /// Whether it is written even with no rows.
    is_required: bool,
}

impl Table<'_> {
    fn is_due(&mut self) -> bool {
        self.is_required || self.rows.peek().is_some()
    }

    fn write_to(mut self, out: &mut impl Write) -> io::Result<()> {
        let Some(header) = self.header else {
            return self.rows.try_for_each(|row| writeln!(out, "{row}"));
        };
        let mut table = csv::Writer::from_writer(out);
        table.write_record(header.split(','))?;
        for row in self.rows {
            table.write_record(row.as_array().into_iter().flatten().map(cell))?;
        }
        table.flush()
    }
}

fn tables<'a>(report: &'a Report) -> Vec<Table<'a>> {
    let record = report.study.record;
    let tables = [
        (
            "participants",
            "participant,session,condition,standing,consented,reliability,weighted_reliability,grade,humanness",
            participants(report),
        ),
        (
            "matches",
            "match,session,condition,round,map,ending,note,seconds,seat,role,player,alias,score,kills,suicides,valid_gaze,gaze_error_deg",
            matches(record),
        ),
        (
            "encounters",
            "judge,condition,match,round,map,opponent,level,is_person,humanness,weighted_humanness,right,reports,score,opponent_score,little_gaze",
            encounters(report),
        ),
        ("answers", "participant,form,match,round,about,question,rank,value", answers(record)),
        (
            "tests",
            "role,topic,question,test,n,symbol,statistic,df,p,p_holm,effect,value,low,high,warnings",
            tests(report),
        ),
        (
            "reports",
            "participant,match,round,attempt,counted,accused,reason,remark",
            reports(record),
        ),
        ("traces", "trace,subject,kind,t,x,y,yaw", recordings::traces(record)),
        ("distances", "trace,level,distance,humanness", distances(report)),
        ("dwell", "participant,match,turn,region,ms", recordings::dwell(record)),
        ("gaze", "participant,match,ms,x,y", recordings::gaze(record)),
        ("moves", "match,seat,player,turn,move,what,seconds", recordings::moves(record)),
    ];
    let csv =
        tables.into_iter().map(|(name, head, rows)| (format!("{name}.csv"), Some(head), rows));
    let games: Rows = Box::new(record.played.values().filter_map(hanabi::whole));
    let all = csv.chain([("hanabi.jsonl".into(), None, games)]).enumerate();
    all.map(|(at, (file, header, rows))| Table {
        file,
        header,
        rows: rows.peekable(),
        is_required: at < 5,
    })
    .collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(yes) => u8::from(*yes).to_string(),
        Value::String(text) => spreadsheet_safe(text).into_owned(),
        other => other.to_string(),
    }
}

fn seats(record: &Record) -> impl Iterator<Item = (&Played, usize, &Seat)> {
    let played = record.played.values();
    played.flat_map(|played| {
        played.seats.iter().enumerate().map(move |(at, seat)| (played, at, seat))
    })
}

fn participants<'a>(report: &'a Report) -> Rows<'a> {
    let study = &report.study;
    let sessions = &study.record.design.schedule.sessions;
    let agreed = study.record.forms.iter().filter(|form| form.agrees());
    let agreed: HashSet<&String> = agreed.map(|form| &form.participant).collect();
    let kept = study.record.participants.iter().filter(|one| one.standing != Standing::Erased);
    Box::new(kept.map(move |one| {
        let session = study.record.design.schedule.session_of(one.place);
        let judge = study.judges.iter().find(|judge| judge.code == one.code);
        let [plain, weighted] =
            [HUMANNESS, WEIGHTED_HUMANNESS].map(|measure| judge?.reliability(measure));
        let (grade, own) =
            (judge.and_then(Judge::grade).map(Grade::name), judge.and_then(|it| it.humanness));
        let condition = &study.conditions[sessions[session].condition].name;
        json!([
            one.code,
            session + 1,
            condition,
            one.standing,
            agreed.contains(&one.code),
            plain,
            weighted,
            grade,
            own
        ])
    }))
}

fn matches(record: &Record) -> Rows<'_> {
    let (schedule, conditions) = (&record.design.schedule, record.design.plan.conditions());
    Box::new(seats(record).map(move |(played, at, seat)| {
        let (one, tally) = (&schedule.matches[played.id], &seat.tally);
        let condition = &conditions[schedule.sessions[one.session].condition].name;
        json!([
            played.id,
            one.session + 1,
            condition,
            one.round,
            one.map,
            played.ending,
            played.note,
            played.seconds,
            at,
            seat.role,
            seat.player,
            seat.alias,
            tally.score,
            tally.kills,
            tally.suicides,
            tally.valid_gaze,
            tally.gaze_error_deg,
        ])
    }))
}

fn encounters<'a>(report: &'a Report) -> Rows<'a> {
    let study = &report.study;
    let all =
        study.judges.iter().flat_map(|judge| judge.encounters.iter().map(move |one| (judge, one)));
    Box::new(all.map(|(judge, one)| {
        let right = one.rightness(HUMANNESS).map(|rightness| rightness > 0.0);
        let flag = study.plan.gaze.as_ref().map(|_| one.lacks_gaze(study.plan));
        json!([
            judge.code,
            study.conditions[judge.condition].name,
            one.played.id,
            one.scheduled.round,
            one.scheduled.map,
            one.other.player,
            one.level,
            one.with_person(),
            one.value(HUMANNESS),
            one.value(WEIGHTED_HUMANNESS),
            right,
            one.value(REPORTS),
            one.own.tally.score,
            one.other.tally.score,
            flag,
        ])
    }))
}

fn round_of(record: &Record, form: &Form) -> Option<usize> {
    Some(record.design.schedule.matches[form.step.match_id()?].round)
}

/// A ranking, or a question with several answers, takes a row for each item.
fn answers(record: &Record) -> Rows<'_> {
    let forms = record.forms.iter().filter(|form| !form.step.is_report());
    let all = forms.flat_map(|form| form.answers.iter().map(move |answer| (form, answer)));
    Box::new(all.flat_map(move |(form, answer)| {
        let id = form.step.match_id();
        let about = id.and_then(|id| record.played.get(&id)).and_then(|played| {
            let only = played
                .seat_of(&form.participant)
                .filter(|_| played.seats.len() == 2)
                .map(|own| 1 - own);
            Some(&played.seats.get(answer.about.or(only)?)?.player)
        });
        let mut questions = record.design.plan.questions.all();
        let ranked = questions.any(|one| one.id == answer.question && one.kind == Kind::Ranking);
        let items = match &answer.value {
            Value::Array(items) if items.is_empty() => &[Value::Null][..],
            Value::Array(items) => items,
            single => std::slice::from_ref(single),
        };
        items.iter().zip(1..).map(move |(value, rank)| {
            let (name, round, rank) =
                (form.step.name(), round_of(record, form), ranked.then_some(rank));
            json!([form.participant, name, id, round, about, answer.question, rank, value])
        })
    }))
}

fn reports(record: &Record) -> Rows<'_> {
    Box::new(record.forms.iter().filter_map(|form| {
        let Step::Report { id, attempt, .. } = form.step else { return None };
        let (round, counted) = (round_of(record, form), record.is_counted_report(form));
        let [accused, reason, remark] =
            [asked::ACCUSED, asked::REASON, asked::REMARK].map(|id| form.value(id));
        Some(json!([form.participant, id, round, attempt, counted, accused, reason, remark]))
    }))
}

/// A test takes a row for each of its effects.
fn tests<'a>(report: &'a Report) -> Rows<'a> {
    Box::new([&report.primary].into_iter().chain(&report.exploratory).flat_map(|one| {
        let role = if one.topic == Topic::Primary { "primary" } else { "exploratory" };
        let outcome = json!(one.outcome);
        let effects = outcome["effects"].as_array().filter(|all| !all.is_empty()).cloned();
        effects.unwrap_or(vec![Value::Null]).into_iter().map(move |effect| {
            json!([
                role,
                one.topic,
                one.question,
                one.test,
                findings::sizes(one),
                outcome["symbol"],
                outcome["statistic"],
                outcome["df"],
                outcome["p"],
                outcome["p_holm"],
                effect["name"],
                effect["value"],
                effect["ci95"][0],
                effect["ci95"][1],
                one.warnings.join(" "),
            ])
        })
    }))
}

fn distances<'a>(report: &'a Report) -> Rows<'a> {
    Box::new(
        report
            .movement
            .points
            .iter()
            .map(|at| json!([at.trace, at.level, at.distance, at.humanness])),
    )
}
