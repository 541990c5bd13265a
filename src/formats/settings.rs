//! A visitor's own settings, remembered between runs.
