//! Why one trace has no score.

/// It spoils no other trace.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error(
        "too short: {has:.1} s without its breaks, where a stretch is {needs:.1} s; record more, \
         or give --seconds"
    )]
    TooShort { has: f64, needs: f64 },
    #[error(
        "never moves, or too slowly to have a heading; if it does move, check that both files \
         use the same units"
    )]
    NeverMoves,
    #[error("has no facing (yaw), which the chosen signatures need")]
    NoFacing,
    #[error(
        "has a sample only every {0:.3} s; if its times are milliseconds, name the column t_ms, \
         and otherwise give a --step at least that long"
    )]
    TooSparse(f64),
    #[error(
        "has about {hertz:.1} samples a second, which do not fall on the steps and are too few to \
         interpolate; record it as the others were, or give --step {needs}"
    )]
    OtherRate { hertz: f64, needs: f64 },
    #[error("is a copy of the human trace {0}")]
    Copy(String),
    #[error("moves at over three times the humans' top speed; check that both use the same units")]
    TooFast,
    #[error("has so many breaks that too little can be measured between them")]
    Broken,
    #[error("is often in two places at once; give each recording its own name, and times in full")]
    Doubled,
    #[error("has no human of another subject, or another match, to be compared with")]
    NoPeer,
}
