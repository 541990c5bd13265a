//! What only the drawn interface does: clicks on the search's rows and on the map.

use super::screen::Screen;
use crate::play::game::park_scene;

/// A click needs a frame in which the pointer is already over its target.
fn click(x: u32, y: u32) -> String {
    format!("mousemove --window WINDOW {x} {y} sleep 0.5 click 1 sleep 0.5")
}

#[test]
fn enter_acts_on_the_clicked_row_and_a_name_on_the_map_leads_to_its_place() {
    let (folder, mut screen) = (park_scene(), Screen::new());
    screen.open(&[&folder.path()]);
    // The library and the hall are both of this kind, and the library is nearer.
    screen.until("the second row", |screen| {
        screen.send("key Escape slash");
        screen.write("university");
        screen.send(&format!("sleep 0.5 {} key ctrl+Return sleep 0.5", click(150, 180)));
        screen.title().contains("Overview – Hall").then_some(())
    });

    screen.expect("key Escape", "Overview – Campus Roam");
    screen.send("key m");
    screen.until("a walk to the pond", |screen| {
        screen.send(&click(640, 490));
        screen.title().contains("On the way – Long Pond").then_some(())
    });
}
