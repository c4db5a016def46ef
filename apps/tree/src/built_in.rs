//! The ports of the nodes that the core answers itself.

use tacit_core::tree::encoding::HOOKS;
use tacit_core::tree::{Op, Status};

use crate::model::{Direction, Port};
use crate::values::PortType;

/// Version 4's name for a node of an earlier version.
pub(crate) fn renamed(name: &str) -> Option<&'static str> {
    match name {
        "SequenceStar" => Some("SequenceWithMemory"),
        "RetryUntilSuccesful" => Some("RetryUntilSuccessful"),
        "SubTreePlus" => Some("SubTree"),
        _ => None,
    }
}

/// A port with no default must be given. One whose default is empty may be left out.
pub(crate) fn ports(op: Op) -> Vec<Port> {
    use PortType::{Bool, Double, Int, KeyName, Script, Text, Unsigned};
    let port = |name: &str, kind: PortType, default: Option<&str>| Port {
        name: name.into(),
        direction: Direction::In,
        kind: Some(kind),
        default: default.map(Into::into),
    };
    let untyped = |name: &str, default| Port { kind: None, ..port(name, Text, default) };
    let statuses = [
        ("SUCCESS", Status::Success),
        ("FAILURE", Status::Failure),
        ("RUNNING", Status::Running),
        ("SKIPPED", Status::Skipped),
    ];
    let status =
        PortType::Word(statuses.map(|(word, status)| (word.into(), status as i32)).into(), "");
    let each = |item: PortType| {
        let queue = Port { direction: Direction::InOut, ..port("queue", PortType::QUEUE, None) };
        let value = Port { direction: Direction::Out, ..port("value", item, Some("")) };
        vec![queue, value, port("if_empty", status.clone(), Some("SUCCESS"))]
    };
    match op {
        Op::Parallel => {
            vec![port("success_count", Int, Some("-1")), port("failure_count", Int, Some("1"))]
        }
        Op::ParallelAll => vec![port("max_failures", Int, Some("1"))],
        Op::RandomChoice => vec![port("weights", Text, Some(""))],
        Op::UtilitySelector => {
            vec![port("margin", Double, Some("0.1")), port("scores", Script, None)]
        }
        Op::Repeat => vec![port("num_cycles", Int, None)],
        Op::RetryUntilSuccessful => vec![port("num_attempts", Int, None)],
        Op::Timeout | Op::Cooldown | Op::Sleep => vec![port("msec", Unsigned, None)],
        Op::Delay => vec![port("delay_msec", Unsigned, None)],
        Op::Point | Op::Branch => vec![port("point", Text, None)],
        Op::Script | Op::ScriptCondition => vec![port("code", Script, None)],
        Op::Precondition => vec![port("if", Script, None), port("else", status, Some("FAILURE"))],
        Op::SetBlackboard => vec![untyped("value", None), port("output_key", KeyName, None)],
        Op::UnsetBlackboard => vec![port("key", KeyName, None)],
        Op::WasEntryUpdated | Op::SkipUnlessUpdated | Op::WaitValueUpdate => {
            vec![port("entry", KeyName, None)]
        }
        Op::RunOnce => vec![port("then_skip", Bool, Some("true"))],
        Op::TryCatch => vec![port("catch_on_halt", Bool, Some("false"))],
        Op::LoopInt => each(Int),
        Op::LoopBool => each(Bool),
        Op::LoopDouble => each(Double),
        Op::LoopString => each(Text),
        Op::Switch2 | Op::Switch3 | Op::Switch4 | Op::Switch5 | Op::Switch6 => {
            let cases = (1..*op.children().end()).map(|case| format!("case_{case}"));
            ["variable".into()]
                .into_iter()
                .chain(cases)
                .map(|name| untyped(&name, Some("")))
                .collect()
        }
        Op::Scripted => HOOKS.map(|hook| port(hook, Script, Some(""))).into(),
        _ => Vec::new(),
    }
}
