//! How human a trace of movement looks.
