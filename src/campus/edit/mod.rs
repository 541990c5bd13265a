//! Plans, applied to the campus.

use super::Campus;
use crate::formats::plan::Plan;

impl Campus {
    /// Puts `plan` in force. Only buildings whose edit differs get a new `Arc`, so this is quick enough for dragging.
    pub fn apply(&mut self, _plan: Plan) {
        todo!()
    }
}
