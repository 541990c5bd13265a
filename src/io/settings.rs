//! Where settings are kept.
