//! Hunting with a learned partner.
