//! wayfinding
