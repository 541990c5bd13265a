//! The tables of what a plan builds and what it takes away, with how each figure is known.

use super::{
    BuildingTotals, Impact,
    tables::{Row, Table, row, table},
    words::{count, grouped, signed},
};
use crate::campus::{Figure, Source, Tree};

const BEFORE_AND_AFTER: &[&str] = &["What", "Source", "Before", "After", "Change"];

/// A row of [`BEFORE_AND_AFTER`].
fn compared(what: String, [before, after]: [Figure; 2], number: fn(f64) -> String) -> Row {
    let sources = match [before, after].map(Figure::shares) {
        [was, now] if was.is_empty() => now,
        [was, now] if now.is_empty() || was == now => was,
        [was, now] => format!("{was}; then {now}"),
    };
    let (before, after) = (before.total(), after.total());
    row(None, [what, sources, number(before), number(after), signed(after - before, number)])
}

fn differ([before, after]: &[Figure; 2]) -> bool {
    (after.total() - before.total()).abs() >= 0.5
}

impl Impact {
    /// All but that of the sun, the changes first.
    pub(crate) fn tables(&self) -> [Table; 7] {
        [
            self.change_table(),
            self.area_table(),
            self.parking_table(),
            self.tree_table(),
            self.conflict_table(),
            self.access_table(),
            self.walk_table(),
        ]
    }

    fn area_table(&self) -> Table {
        let measures = |[before, after]: [BuildingTotals; 2]| {
            [
                ("footprint (m²)", [before.footprint, after.footprint]),
                ("floor area (m²)", [before.floor, after.floor]),
                ("beds", [before.beds, after.beds]),
            ]
        };
        let mut rows = Vec::new();
        for change in &self.changes {
            let height = Some(change.heights).filter(differ);
            let tenths = |metres: f64| format!("{:.1}", metres.abs());
            rows.extend(height.map(|height| compared(format!("{}, height (m)", change.name), height, tenths)));
            let changed = measures(change.areas).into_iter().filter(|(_, figures)| differ(figures));
            rows.extend(changed.map(|(what, figures)| compared(format!("{}, {what}", change.name), figures, grouped)));
        }
        let all = measures(self.areas).into_iter().filter(|(_, figures)| figures.iter().any(|own| own.total() >= 0.5));
        rows.extend(all.map(|(what, figures)| compared(format!("All buildings, {what}"), figures, grouped)));
        let mut note =
            "Registered: stated by the register, the map or a correction. Measured: taken from a survey or an \
                        outline. Planned: stated by this plan. Guessed: worked out from what is usual."
                .to_owned();
        if !self.campus.earthworks.is_empty() {
            let [cut, fill] = self.earth_moved().map(grouped);
            note +=
                &format!(" The ground is cut by {cut} m³ and filled by {fill} m³, measured on the scene's elevation.");
        }
        Table { note, ..table("Heights, areas and beds", BEFORE_AND_AFTER, 3, rows, "") }
    }

    fn parking_table(&self) -> Table {
        let in_the_open = self.parking_lost.iter().map(|loss| {
            let own = &self.campus.car_parks[loss.car_park];
            let name = own.name.clone().unwrap_or_else(|| format!("Car park {}", own.id));
            let left = Figure::new(own.spaces.total() - loss.spaces.total(), Source::Guessed);
            Row { at: Some(loss.at), ..compared(name, [own.spaces, left], grouped) }
        });
        let in_buildings = self.changes.iter().map(|change| (change, change.areas.map(|own| own.parking_spaces)));
        let in_buildings = in_buildings.filter(|(_, spaces)| differ(spaces));
        let mut rows: Vec<Row> = in_the_open
            .chain(in_buildings.map(|(change, spaces)| compared(change.name.clone(), spaces, grouped)))
            .collect();
        if rows.len() > 1 {
            let more = self.parking_growth();
            let total = signed(more.total(), grouped);
            rows.push(row(None, ["In all".to_owned(), more.sources(), String::new(), String::new(), total]));
        }
        let if_none = "None is lost or gained, as far as the map shows car parks.";
        table("Parking spaces", BEFORE_AND_AFTER, 3, rows, if_none)
    }

    fn tree_table(&self) -> Table {
        let real = self.trees_lost.iter().filter(|tree| !tree.invented);
        let (listed, of_woods): (Vec<&Tree>, Vec<&Tree>) = real.partition(|tree| tree.source != Source::Guessed);
        let one = |tree: &Tree| {
            let at = self.campus.frame.lat_lon(tree.at);
            let (place, height) = (format!("{:.6}, {:.6}", at.lat, at.lon), format!("{:.0} m", tree.height));
            row(Some(tree.at), [format!("{:?} tree", tree.species.kind()), place, tree.source.to_string(), height])
        };
        let mut rows: Vec<Row> = listed.iter().copied().map(one).collect();
        if let Some(first) = of_woods.first() {
            let trees = format!("About {}", count(of_woods.len(), "tree"));
            let place = "In woods and rows".to_owned();
            rows.push(row(Some(first.at), [trees, place, first.source.to_string(), String::new()]));
        }
        let invented = self.trees_lost.len() - listed.len() - of_woods.len();
        let notes = [
            rows.is_empty().then(|| "None that the map shows.".to_owned()),
            (!listed.is_empty())
                .then(|| "A tree's kind and height are guessed where its source gives none.".to_owned()),
            (invented > 0)
                .then(|| format!("The pictures also lose {}, not on the map.", count(invented, "invented tree"))),
            Some(self.campus.plan.trees.len())
                .filter(|&new| new > 0)
                .map(|new| format!("The plan plants {}.", count(new, "tree"))),
        ];
        let note = Vec::from_iter(notes.into_iter().flatten()).join(" ");
        Table { note, ..table("Trees lost", &["Tree", "Where", "Source", "Height"], 1, rows, "") }
    }
}
