//! Writes a PDF's objects as they are made, and then the cross-reference table of their offsets.

use std::io::{self, Write};

use pdf_writer::{Chunk, Ref};

const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n";

#[derive(Default)]
pub struct PdfFile {
    unwritten: Option<Chunk>,
    /// The number of bytes written so far, not counting the header.
    written: usize,
    /// The file offset of each object. The first entry is for id 1.
    offsets: Vec<usize>,
}

impl PdfFile {
    pub fn new_id(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Records the offset of object `id`, and returns the chunk to write it to. The caller must
    /// write that object before any other.
    pub fn object(&mut self, id: Ref) -> &mut Chunk {
        let chunk = self.unwritten.get_or_insert_with(Chunk::new);
        self.offsets[id.get() as usize - 1] = HEADER.len() + self.written + chunk.len();
        chunk
    }

    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Some(chunk) = self.unwritten.take() else { return Ok(()) };
        out.write_all(if self.written == 0 { HEADER } else { &[] })?;
        self.written += chunk.len();
        out.write_all(chunk.as_bytes())
    }

    pub fn finish(mut self, catalog: Ref, info: Ref, out: &mut impl Write) -> io::Result<()> {
        self.flush(out)?;
        let size = self.offsets.len() + 1;
        write!(out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        self.offsets.iter().try_for_each(|offset| write!(out, "{offset:010} 00000 n\r\n"))?;
        let [catalog, info] = [catalog, info].map(Ref::get);
        let trailer = format!("/Size {size}\n  /Root {catalog} 0 R\n  /Info {info} 0 R");
        write!(out, "trailer\n<<\n  {trailer}\n>>\n")?;
        write!(out, "startxref\n{}\n%%EOF", HEADER.len() + self.written)
    }
}
