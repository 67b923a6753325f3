//! The socket to the server, with no more system calls than a frame needs.
//!
//! x11rb polls before every request, even one that only goes into its buffer, and tries a read
//! whenever it is asked for an event. It also writes each picture by itself, which wakes the server
//! each time. Here a frame's requests are gathered and sent together, and the event loop can tell
//! whether there is any point in asking for events.

use std::cell::{Cell, RefCell};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};

use x11rb::errors::ConnectError;
use x11rb::reexports::x11rb_protocol::parse_display::{ConnectAddress, parse_display};
use x11rb::reexports::x11rb_protocol::xauth::{Family, get_auth};
use x11rb::rust_connection::{DefaultStream, PollMode, RustConnection, Stream};
use x11rb::utils::RawFdContainer;

pub type Connection = RustConnection<Socket>;

/// The most bytes to buffer. Beyond this, requests are sent before the end of the frame.
const MOST_UNSENT: usize = 96 << 10;

pub struct Socket {
    stream: DefaultStream,
    unsent: RefCell<Vec<u8>>,
    has_read: Cell<bool>,
    passes_files: bool,
}

/// The connection, and the number of the screen that the name asks for.
pub fn connect(name: &str) -> Result<(Connection, usize), ConnectError> {
    // Xlib reads `unix:2` as `:2`, but x11rb takes it for a path.
    let number = name.strip_prefix("unix").filter(|rest| !rest.starts_with(":/"));
    let mut parsed = parse_display(Some(number.filter(|it| it.starts_with(':')).unwrap_or(name)))?;
    // x11rb also leaves the brackets on an IPv6 address.
    parsed.host = parsed.host.trim_matches(['[', ']']).into();
    let mut attempt = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in parsed.connect_instruction() {
        let passes_files = matches!(address, ConnectAddress::Socket(_));
        attempt = attempt.or_else(|_| open(&address).map(|opened| (opened, passes_files)));
    }
    let ((stream, (family, address)), passes_files) = attempt?;
    let authority = get_auth(family, &address, parsed.display).ok().flatten();
    let (scheme, secret) = authority.unwrap_or_default();
    let socket =
        Socket { stream, unsent: RefCell::default(), has_read: Cell::new(false), passes_files };
    let screen = parsed.screen.into();
    Ok((Connection::connect_to_stream_with_auth_info(socket, screen, scheme, secret)?, screen))
}

/// Connects to an address. If a socket file fails, tries the abstract socket of the same name,
/// which may be the only way to reach a server in a sandbox or a container.
fn open(address: &ConnectAddress) -> io::Result<(DefaultStream, (Family, Vec<u8>))> {
    DefaultStream::connect(address).or_else(|error| {
        let ConnectAddress::Socket(path) = address else { return Err(error) };
        let stream = UnixStream::connect_addr(&SocketAddr::from_abstract_name(path)?);
        DefaultStream::from_unix_stream(stream.map_err(|_| error)?)
    })
}

impl Socket {
    pub fn passes_files(&self) -> bool {
        self.passes_files
    }

    /// Whether events may be queued. A round trip can queue some while the socket shows nothing.
    pub fn has_read(&self) -> bool {
        self.has_read.get()
    }

    pub fn set_has_read(&self, has_read: bool) {
        self.has_read.set(has_read);
    }

    /// Sends the buffered requests, blocking if necessary. An X server never waits for its client
    /// to read, so this cannot deadlock.
    pub fn send(&self) -> io::Result<()> {
        let mut unsent = self.unsent.borrow_mut();
        let sent = self.send_all(&unsent, &mut Vec::new());
        unsent.clear();
        sent
    }

    fn send_all(&self, mut bytes: &[u8], files: &mut Vec<RawFdContainer>) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.stream.write(bytes, files) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    self.stream.poll(PollMode::Writable)?
                }
                written => bytes = &bytes[written?..],
            }
        }
        Ok(())
    }
}

impl Stream for Socket {
    fn poll(&self, mode: PollMode) -> io::Result<()> {
        if mode.writable() { Ok(()) } else { self.send().and_then(|()| self.stream.poll(mode)) }
    }

    fn read(&self, buffer: &mut [u8], fds: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        self.stream.read(buffer, fds).inspect(|_| self.has_read.set(true))
    }

    fn write(&self, bytes: &[u8], files: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        let goes_alone = bytes.len() > MOST_UNSENT || !files.is_empty();
        if goes_alone || self.unsent.borrow().len() + bytes.len() > MOST_UNSENT {
            self.send()?;
        }
        if goes_alone {
            self.send_all(bytes, files)?;
        } else {
            self.unsent.borrow_mut().extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }
}

impl AsFd for Socket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.stream.as_fd()
    }
}
