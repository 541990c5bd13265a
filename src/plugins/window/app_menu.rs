//! The application menu of macOS.
//!
//! winit's Quit item takes Cmd+Q before the window sees it, and ends the process with no word to the game.

use bevy::{ecs::system::NonSendMarker, prelude::*};
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;
use objc2_foundation::NSString;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, make_quit_ask_first);
}

/// The item then asks the window to close, and Cmd+Q is an ordinary key that the settings can take away.
fn make_quit_ask_first(_on_main_thread: NonSendMarker) {
    let Some(bar) = MainThreadMarker::new().and_then(|thread| NSApplication::sharedApplication(thread).mainMenu())
    else {
        return;
    };
    let menus = bar.itemArray().to_vec().into_iter().filter_map(|heading| heading.submenu());
    for item in menus.flat_map(|menu| menu.itemArray().to_vec()) {
        if item.action() == Some(sel!(terminate:)) {
            item.setKeyEquivalent(&NSString::new());
            // SAFETY: every window answers to this selector, which has the signature of a menu's action.
            unsafe { item.setAction(Some(sel!(performClose:))) };
        }
    }
}
