//! roofs
