//! Pixels in memory that a display server maps too.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use crate::paint::Pixel;

pub struct SharedMemory {
    file: File,
    bytes: MmapMut,
}

impl SharedMemory {
    /// A page takes up no memory until it is written.
    pub fn new(pixels: usize) -> io::Result<Self> {
        let file =
            File::from(memfd_create("maze", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
        file.set_len((pixels * size_of::<Pixel>()) as u64)?;
        fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::SEAL)?;
        // SAFETY: The file has no name and can never shrink, so no access can fault. The file is
        // shared only with the server, which is only asked to read it. Any bytes are valid pixels.
        #[allow(unsafe_code)]
        let bytes = unsafe { MmapMut::map_mut(&file)? };
        Ok(Self { file, bytes })
    }

    pub fn pixels(&mut self) -> &mut [Pixel] {
        self.bytes.as_chunks_mut().0
    }
}

impl AsFd for SharedMemory {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.file.as_fd()
    }
}
