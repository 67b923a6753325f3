//! Reads a monitor's make and model from its EDID, the data block in which it describes itself.

pub const LENGTH: usize = 128;

/// The byte offset of the make: three letters of five bits each, with 1 for A.
const MAKE: usize = 8;
/// The byte offset of the first descriptor.
const DESCRIPTORS: usize = 54;
const DESCRIPTOR_LENGTH: usize = 18;
/// The first bytes of the descriptor that holds the model's name.
const MODEL_TAG: [u8; 5] = [0, 0, 0, 0xFC, 0];

pub fn make_and_model(edid: &[u8]) -> Option<String> {
    let edid = edid.get(..LENGTH)?;
    let code = u16::from_be_bytes([edid[MAKE], edid[MAKE + 1]]);
    let letter = |shift: u16| char::from(b'A' - 1 + (code >> shift & 0b11111) as u8);
    let make = String::from_iter([10, 5, 0].map(letter));
    let mut descriptors = edid[DESCRIPTORS..].chunks_exact(DESCRIPTOR_LENGTH);
    let model = descriptors.find_map(|descriptor| descriptor.strip_prefix(&MODEL_TAG));
    let model = String::from_utf8_lossy(model.unwrap_or_default());
    Some(format!("{make} {model}").trim_end().into())
}
