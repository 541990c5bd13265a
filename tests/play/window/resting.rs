//! A window in which nothing moves.

use std::time::Duration;

use x11rb::{
    connection::Connection,
    protocol::xproto::{ConfigureWindowAux, ConnectionExt, CreateWindowAux, ImageFormat, WindowClass},
};

use super::{Screen, small_scene};

const MAGENTA: u32 = 0xff00ff;

#[test]
fn what_another_window_has_wiped_comes_back() {
    let (scene, mut screen) = (small_scene(""), Screen::new());
    screen.open(&[&scene.path(), &"--size", &"640x360"]);
    let (server, number) = x11rb::connect(Some(&screen.display)).unwrap();
    let (root, cover) = (server.setup().roots[number].root, server.generate_id().unwrap());
    let is_wiped = |x| {
        let pixel = server.get_image(ImageFormat::Z_PIXMAP, root, x, 150, 1, 1, !0).unwrap().reply().unwrap();
        pixel.data[..3] == MAGENTA.to_le_bytes()[..3]
    };
    let look = CreateWindowAux::new().background_pixel(MAGENTA);
    server.create_window(0, cover, root, 100, 100, 100, 100, 0, WindowClass::INPUT_OUTPUT, 0, &look).unwrap();
    server.map_window(cover).unwrap();
    assert!(is_wiped(150));

    // Long enough to come to rest. The window stays partly covered, so it is told of no change.
    std::thread::sleep(Duration::from_secs(6));
    server.configure_window(cover, &ConfigureWindowAux::new().x(300)).unwrap();
    assert!(is_wiped(350));
    screen.until("repair", |_| (!is_wiped(150)).then_some(()));
}
