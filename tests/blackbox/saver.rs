//! `-saver` on X11.

use x11rb::protocol::xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT};
use xkeysym::Keysym;

use crate::support::*;

const RETURN: u8 = 36;

#[test]
fn it_covers_every_monitor_until_the_user_is_back() {
    let server = Server::new();
    server.split_in_two();
    let _openbox = server.start_manager("openbox");
    let (mut below, _) = server.start_window(&format!("-geometry 400x300+0+0 {DRAW_AND_STAY}"));
    let [left, right] =
        [1, 2].map(|seed| Picture::recorded(&format!("-seed {seed} -geometry 400x600")));
    let actions: [&dyn Fn(); 3] =
        [&|| server.press(server.root, &[Keysym::q]), &|| server.click(server.root, 3), &|| {
            server.point_at(server.root, 60, 20)
        }];
    for action in actions {
        server.point_at(server.root, 20, 20);
        server.fake(KEY_PRESS_EVENT, RETURN);
        let mut saver = server.start(&format!("-saver -seed 1 {SOLVE_AND_STAY}"));
        let _both = (saver.stats(), saver.stats());
        server.create_window((300, 300, 200, 100), 0xFF);
        wait_until("both mazes, above all", || {
            let screen = server.picture(server.root);
            screen.crop(0, 0, 400, 600) == left && screen.crop(400, 0, 400, 600) == right
        });
        server.fake(KEY_RELEASE_EVENT, RETURN);
        server.point_at(server.root, 22, 21);
        saver.wait_until_idle();
        assert!(saver.is_running());
        action();
        saver.outcome().ok();
        below.wait_until_idle();
        assert!(below.is_running());
    }
}
