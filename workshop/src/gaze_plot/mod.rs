//! Heat maps and scan paths.
