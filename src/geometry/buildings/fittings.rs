//! What shows only from a few steps away: sills, hoods, awnings, balconies and air conditioners.

use super::{
    facade::{Facade, Wall},
    frame::WallFrame,
    layout::WallClass,
    schemes::Finish,
    walls::{self, PROUD},
};
use crate::{
    campus::seed,
    formats::style::{Colour, FacadeStyle},
    geometry::{Bay, MeshData, Skin, textures::window_of},
};

/// Storeys above which nothing so small can be made out.
const MOST_ROWS: f32 = 6.0;
const AWNINGS: [u32; 4] = [0x8f3f38, 0x3f6652, 0x3d5570, 0xd8cdb4];

/// One bay of one storey.
struct Cell {
    /// At its middle.
    frame: WallFrame,
    width: f32,
    floor: f32,
    seed: u32,
}

pub(super) fn add(mesh: &mut MeshData, facade: &Facade, wall: &Wall) {
    for stretch in wall.stretches.iter().filter(|_| facade.hall.is_none()) {
        let out = if walls::projection(facade, wall, stretch).is_some() { PROUD } else { 0.0 };
        for panel in facade.panels(wall, stretch) {
            let width = stretch.bay();
            let middles = (0..((panel.span[1] - panel.span[0]) / width).round() as u32)
                .map(|i| panel.span[0] + (i as f32 + 0.5) * width);
            for along in middles {
                let frame = wall.frame_at(along);
                let frame = WallFrame::new(frame.ground(0.0, out), frame.out);
                for row in panel.first_row as i32..facade.rows.min(MOST_ROWS) as i32 {
                    let seed = seed::mix(seed::mix(wall.seed, along.to_bits()), row as u32);
                    if let (Some(bay), finish) = facade.bay_at(wall, stretch, row as f32) {
                        add_to_bay(
                            mesh,
                            facade,
                            wall,
                            bay,
                            finish,
                            &Cell { frame, width, floor: facade.level(row as f32), seed },
                        );
                    }
                }
            }
        }
    }
}

fn add_to_bay(mesh: &mut MeshData, facade: &Facade, wall: &Wall, bay: Bay, finish: Finish, cell: &Cell) {
    let Cell { frame, width, floor, seed } = *cell;
    let (scheme, y) = (&facade.scheme, |share: f32| floor + share * facade.storey);
    // A texture's u runs the other way along the wall.
    let span = |[left, right]: [f32; 2], more: f32| [(0.5 - right) * width - more, (0.5 - left) * width + more];
    if bay == Bay::Shop && y(0.6) > facade.context.terrain.height(frame.ground(0.0, 0.0)) + 2.0 {
        let canvas = Skin::Plain.paint(Colour::hex(seed::pick(wall.seed, 2, &AWNINGS)));
        frame.extrude(
            mesh,
            span([0.07, 0.93], 0.0),
            &[(0.0, y(0.62)), (1.1, y(0.6)), (1.1, y(0.64)), (0.0, y(0.74))],
            canvas,
        );
    }
    let Some(window) = window_of(bay) else { return };
    let stone = Skin::Plain.paint(if window.dressed { scheme.trim.colour() } else { finish.1.scaled(1.08) });
    let [sill, head] = window.y.map(y);
    if bay == Bay::French {
        let (across, iron) = (span([0.2, 0.8], 0.0), Skin::Plain.paint(Colour::hex(0x34383a)));
        frame.extrude(mesh, across, &[(0.0, sill - 0.35), (0.55, sill - 0.1), (0.55, sill), (0.0, sill)], stone);
        let rail = WallFrame::new(frame.ground(0.0, 0.48), frame.out);
        rail.block(mesh, across, [sill + 0.95, sill + 1.0], 0.05, iron);
        for along in (0..=6).map(|post| across[0] + (across[1] - across[0]) * post as f32 / 6.0) {
            rail.pier(mesh, [along - 0.015, along + 0.015], [sill, sill + 0.95], 0.03, iron);
        }
    } else if scheme.is_formal() {
        frame.extrude(
            mesh,
            span(window.across(), 0.06),
            &[(0.0, sill - 0.13), (0.11, sill - 0.05), (0.0, sill + 0.02)],
            stone,
        );
    }
    if matches!(bay, Bay::Pedimented | Bay::Shuttered | Bay::French) {
        let top = head + facade.storey * (window.lintel + if bay == Bay::Pedimented { 0.04 } else { 0.0 });
        frame.extrude(mesh, span(window.across(), 0.1), &[(0.0, top - 0.14), (0.16, top), (0.0, top + 0.03)], stone);
    }
    let is_cooled = matches!(scheme.style, FacadeStyle::Tiled | FacadeStyle::Gallery) && wall.class != WallClass::End;
    if is_cooled && floor > facade.bottom && seed::unit(seed, 3) < 0.3 {
        let along = (seed::unit(seed, 4) - 0.5) * width * 0.5;
        frame.block(
            mesh,
            [along - 0.42, along + 0.42],
            [sill - 0.75, sill - 0.17],
            0.34,
            Skin::Plain.paint(Colour::hex(0xdddcd6)),
        );
    }
}
