//! The scene tree, of which only the rows in view are drawn.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    formats::model::{Model, NodeRole},
    plugins::shared::ModelInstance,
    ui::native::theme,
};

const ROW: f32 = 24.0;

/// The panel's outline of the model's nodes.
#[derive(Component, Default)]
pub(crate) struct NodeTree {
    /// For each node, and last for the model itself.
    children: Vec<Vec<usize>>,
    /// Each node's triangles, with those below it, hidden or not.
    triangles: Vec<usize>,
    /// What the meshes held when that was counted.
    counted: usize,
    unfolded: BTreeSet<usize>,
    /// A node to scroll to.
    sought: Option<usize>,
}

impl NodeTree {
    pub(crate) fn reveal(&mut self, model: &Model, node: usize) {
        self.unfolded.extend(model.lineage(node).skip(1));
        self.sought = Some(node);
    }

    fn count(&mut self, model: &Model) {
        let own: Vec<usize> = model.meshes.iter().map(|mesh| mesh.triangle_count()).collect();
        if std::mem::replace(&mut self.counted, own.iter().sum()) == self.counted && !self.children.is_empty() {
            return;
        }
        let whole = model.nodes.len();
        (self.children, self.triangles) = (vec![Vec::new(); whole + 1], vec![0; whole + 1]);
        for (i, node) in model.nodes.iter().enumerate().rev() {
            // Lights, viewpoints and sensors have nothing to pick or to hide.
            if node.mesh.is_none() && self.children[i].is_empty() {
                continue;
            }
            self.triangles[i] += node.mesh.map_or(0, |mesh| own[mesh]);
            self.triangles[node.parent.unwrap_or(whole)] += self.triangles[i];
            self.children[node.parent.unwrap_or(whole)].push(i);
        }
    }

    /// The nodes that are not folded away, with their depths. Children are kept last first.
    fn rows(&self) -> Vec<(usize, usize)> {
        let mut waiting: Vec<_> = self.children[self.children.len() - 1].iter().map(|&node| (node, 0)).collect();
        std::iter::from_fn(|| {
            let (node, depth) = waiting.pop()?;
            if self.unfolded.contains(&node) {
                waiting.extend(self.children[node].iter().map(|&child| (child, depth + 1)));
            }
            Some((node, depth))
        })
        .collect()
    }

    pub(crate) fn draw(&mut self, ui: &mut Ui, shown: &mut Mut<ModelInstance>, height: f32) {
        theme::note(ui, counts(&shown.model));
        self.count(&shown.model);
        let rows = self.rows();
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        let mut list = theme::scrolling("tree", height).min_scrolled_height(height);
        if let Some(row) = self.sought.take().and_then(|node| rows.iter().position(|row| row.0 == node)) {
            list = list.vertical_scroll_offset(row.saturating_sub(3) as f32 * ROW);
        }
        list.show_rows(ui, ROW, rows.len(), |ui, range| {
            for &(node, depth) in &rows[range] {
                ui.push_id(node, |ui| ui.horizontal(|ui| self.row(ui, shown, node, depth)));
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, shown: &mut Mut<ModelInstance>, node: usize, depth: usize) {
        ui.spacing_mut().button_padding = egui::vec2(4.0, 2.0);
        ui.add_space(depth.min(10) as f32 * 9.0);
        let (_, arrow) = ui.allocate_exact_size(egui::vec2(14.0, ROW), egui::Sense::click());
        if !self.children[node].is_empty() {
            let icon =
                arrow.clone().with_new_rect(egui::Rect::from_center_size(arrow.rect.center(), egui::vec2(11.0, 11.0)));
            egui::collapsing_header::paint_default_icon(ui, self.unfolded.contains(&node).into(), &icon);
            if arrow.clicked() && !self.unfolded.remove(&node) {
                self.unfolded.insert(node);
            }
        }
        if ui.checkbox(&mut !shown.model.nodes[node].hidden, "").on_hover_text("Show or hide").changed() {
            shown.model.nodes[node].hidden ^= true;
        }
        let count = Some(self.triangles[node]).filter(|&count| count > 0).map(grouped).unwrap_or_default();
        let picked = shown.picked == Some(node);
        if theme::row(ui, picked, name(&shown.model, node), &count).clicked() {
            shown.picked = (!picked).then_some(node);
        }
    }
}

fn name(model: &Model, index: usize) -> &str {
    let node = &model.nodes[index];
    node.name.as_deref().filter(|name| !name.is_empty()).unwrap_or(match node.role {
        _ if node.mesh.is_some() => "Shape",
        NodeRole::Group => "Group",
        NodeRole::Switch(_) => "Switch",
        NodeRole::Levels { .. } => "Levels of detail",
        NodeRole::Billboard(_) => "Billboard",
        NodeRole::Anchor(_) => "Anchor",
    })
}

/// Such as 12,345.
fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

/// Of what is shown.
fn counts(model: &Model) -> String {
    let drawn = model.drawn(&model.places(None), None);
    let meshes = || drawn.iter().filter_map(|&node| model.nodes[node].mesh).map(|mesh| &model.meshes[mesh]);
    let [triangles, vertices] =
        [meshes().map(|mesh| mesh.triangle_count()).sum(), meshes().map(|mesh| mesh.positions.len()).sum()]
            .map(grouped);
    format!("Triangles {triangles} · Vertices {vertices} · Shapes {}", grouped(drawn.len()))
}
