//! Gives a server the DPMS extension, which no server without a graphics card has.
//!
//! A relay changes two of a client's requests into requests that Xvfb knows. The query for DPMS becomes a
//! query for SYNC. `DPMSInfo` becomes `GetScreenSaver`, whose reply has the screen saver's timeout in the
//! place of the power level, and its interval in the place of the flag that DPMS is enabled.

use std::io::{self, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::thread;

use x11rb::protocol::dpms::{DPMSMode, INFO_REQUEST};
use x11rb::protocol::xproto::*;

use super::Server;

impl Server {
    /// Returns the value of DISPLAY for one client that is to find the extension.
    pub fn display_with_dpms(&self) -> String {
        let opcode = self.conn.query_extension(b"SYNC").unwrap().reply().unwrap().major_opcode;
        let path = |number| format!("/tmp/.X11-unix/X{number}");
        let listen = |number| Some((number, UnixListener::bind(path(number)).ok()?));
        let (number, listener) = (20_000..21_000).find_map(listen).expect("a free display");
        let server = super::server::connect(&self.display);
        thread::spawn(move || {
            let (client, _) = listener.accept()?;
            std::fs::remove_file(path(number))?;
            let (mut replies, mut to_client) = (server.try_clone()?, client.try_clone()?);
            thread::spawn(move || io::copy(&mut replies, &mut to_client));
            relay_requests(client, server, opcode)
        });
        format!(":{number}")
    }

    pub fn set_power_level(&self, level: DPMSMode) {
        let timeout = u16::from(level) as i16;
        let request = self.conn.set_screen_saver(timeout, 1, Blanking::DEFAULT, Exposures::DEFAULT);
        request.unwrap().check().unwrap();
    }
}

fn relay_requests(mut client: UnixStream, mut server: UnixStream, opcode: u8) -> io::Result<()> {
    let mut read_to = |bytes: &mut Vec<u8>, length: usize| {
        let start = bytes.len();
        bytes.resize(length, 0);
        client.read_exact(&mut bytes[start..])
    };
    // The client has no authorisation, so its greeting has a fixed length.
    let mut bytes = Vec::new();
    read_to(&mut bytes, 12)?;
    loop {
        server.write_all(&std::mem::take(&mut bytes))?;
        read_to(&mut bytes, 4)?;
        let mut words = usize::from(u16::from_ne_bytes([bytes[2], bytes[3]]));
        if words == 0 {
            read_to(&mut bytes, 8)?;
            words = u32::from_ne_bytes(bytes[4..].try_into().unwrap()) as usize;
        }
        read_to(&mut bytes, 4 * words)?;
        if bytes[0] == QUERY_EXTENSION_REQUEST && bytes.ends_with(b"DPMS") {
            bytes[8..].copy_from_slice(b"SYNC");
        } else if bytes[..2] == [opcode, INFO_REQUEST] {
            bytes[0] = GET_SCREEN_SAVER_REQUEST;
        }
    }
}
