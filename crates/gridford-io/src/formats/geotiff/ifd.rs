//! A TIFF's header and its one directory of tags, in the classic form or as BigTIFF. All is little-endian.

/// The length of BigTIFF's header. A classic file leaves half of it unused.
pub(super) const HEADER_BYTES: u64 = 16;

pub(super) enum Value {
    Text(String),
    Shorts(Vec<u16>),
    Long(u32),
    /// Positions or lengths in the file, which are as wide as its form allows.
    Offsets(Vec<u64>),
    Doubles(Vec<f64>),
}

impl Value {
    /// Its type's code, its count, and its bytes. `word` is the bytes of an offset.
    fn encoded(&self, word: usize) -> (u16, usize, Vec<u8>) {
        match self {
            Self::Text(text) => (2, text.len() + 1, [text.as_bytes(), &[0]].concat()),
            Self::Shorts(all) => (3, all.len(), all.iter().flat_map(|it| it.to_le_bytes()).collect()),
            Self::Long(one) => (4, 1, one.to_le_bytes().into()),
            Self::Offsets(all) => {
                let bytes = all.iter().flat_map(|it| it.to_le_bytes().into_iter().take(word));
                (if word == 8 { 16 } else { 4 }, all.len(), bytes.collect())
            }
            Self::Doubles(all) => (12, all.len(), all.iter().flat_map(|it| it.to_le_bytes()).collect()),
        }
    }
}

/// The header, and a directory that will stand at the even position `at`. Tags must ascend.
///
/// The form is BigTIFF only if the file would be longer than `classic_limit`.
pub(super) fn encode(tags: &[(u16, Value)], at: u64, classic_limit: u64) -> (Vec<u8>, Vec<u8>) {
    let classic = directory(tags, at, 4);
    if at + classic.len() as u64 <= classic_limit {
        return ([b"II\x2a\0", &at.to_le_bytes()[..4]].concat(), classic);
    }
    ([*b"II\x2b\0\x08\0\0\0", at.to_le_bytes()].concat(), directory(tags, at, 8))
}

fn directory(tags: &[(u16, Value)], at: u64, word: usize) -> Vec<u8> {
    let mut entries = (tags.len() as u64).to_le_bytes()[..if word == 8 { 8 } else { 2 }].to_vec();
    let length = entries.len() + tags.len() * (4 + 2 * word) + word;
    // Values that are longer than a word follow the entries, each at an even position.
    let mut long_values = Vec::new();
    for (tag, value) in tags {
        let (kind, count, mut bytes) = value.encoded(word);
        if bytes.len() > word {
            let position = at + (length + long_values.len()) as u64;
            bytes.resize(bytes.len().next_multiple_of(2), 0);
            long_values.append(&mut bytes);
            bytes.extend(position.to_le_bytes());
        }
        bytes.resize(word, 0);
        entries.extend(
            [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &(count as u64).to_le_bytes()[..word], &bytes]
                .concat(),
        );
    }
    entries.resize(length, 0);
    [entries, long_values].concat()
}
