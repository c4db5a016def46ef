//! Tobii's eye-tracker libraries, loaded at run time, behind a safe API.
