//! Just enough of MP4 to tell a whole video from one that was cut short.

/// The way from the top of a file to the table of its first track's samples.
const TO_SAMPLES: [&[u8; 4]; 6] = [b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsz"];

/// The frames of the first track. None if the file is cut short, or lacks its index or its pictures.
pub(crate) fn frame_count(file: &[u8]) -> Option<u32> {
    find(file, b"mdat")?;
    let samples = TO_SAMPLES.into_iter().try_fold(file, find)?;
    Some(u32::from_be_bytes(*samples.get(8..)?.first_chunk()?))
}

/// The content of the first box of this `kind`, provided that the boxes fill `bytes` exactly.
fn find<'a>(mut bytes: &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    let mut found = None;
    while !bytes.is_empty() {
        let (header, size) = match u32::from_be_bytes(*bytes.first_chunk()?) {
            1 => (16, u64::from_be_bytes(*bytes.get(8..)?.first_chunk()?)),
            size => (8, size.into()),
        };
        let (own, rest) = bytes.split_at_checked(size.try_into().ok()?)?;
        let content = own.get(header..)?;
        found = found.or((own[4..8] == *kind).then_some(content));
        bytes = rest;
    }
    found
}
