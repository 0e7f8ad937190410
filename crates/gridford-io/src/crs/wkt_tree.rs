//! Well-known text as a tree, however it is laid out.

use crate::words::simplified;

/// Real systems nest half as deep. The bound keeps the recursion off the end of the stack.
const DEEPEST: usize = 16;

/// In bytes. Real systems have a few thousand, and a tree may take 60 times as many.
const LONGEST: usize = 256_000;

pub(super) const PROJECTED: [&str; 6] =
    ["PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const GEOGRAPHIC: [&str; 5] = ["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"];
const UNITS: [&str; 3] = ["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

/// `WORD[child, child]`, or a bare or quoted word with no children.
pub(super) struct Node<'a> {
    word: &'a str,
    is_quoted: bool,
    /// Its text, with that of its children.
    pub source: &'a str,
    pub children: Vec<Node<'a>>,
}

/// Takes a list of nodes off `rest`, and the bracket that closes it.
fn nodes<'a>(rest: &mut &'a str, depth: usize) -> Option<Vec<Node<'a>>> {
    let mut list: Vec<Node> = Vec::new();
    let mut from_last_word = *rest;
    loop {
        *rest = rest.trim_start_matches(|symbol: char| symbol == ',' || symbol.is_whitespace());
        let from_here = *rest;
        let word;
        match rest.bytes().next() {
            None => return (depth == 0).then_some(list),
            Some(b']' | b')') => {
                *rest = &rest[1..];
                return Some(list);
            }
            Some(b'[' | b'(') if depth == DEEPEST => return None,
            Some(b'[' | b'(') => {
                *rest = &rest[1..];
                // Brackets that quotes had hidden would nest in `proj4wkt`, whose recursion has no bound.
                let last = list.last_mut().filter(|last| !last.word.contains(['"', '[']))?;
                last.children = nodes(rest, depth + 1)?;
                last.source = &from_last_word[..from_last_word.len() - rest.len()];
                continue;
            }
            Some(b'"') => (word, *rest) = rest[1..].split_once('"')?,
            Some(_) => {
                (word, *rest) = rest.split_at(rest.find([',', '[', ']', '(', ')']).unwrap_or(rest.len()))
            }
        }
        from_last_word = from_here;
        list.push(Node {
            word: word.trim(),
            is_quoted: from_here.starts_with('"'),
            source: word,
            children: Vec::new(),
        });
    }
}

impl<'a> Node<'a> {
    /// A nameless node, whose children are all that `text` holds.
    pub fn parse(mut text: &'a str) -> Option<Self> {
        (text.len() <= LONGEST).then_some(())?;
        Some(Self { word: "", is_quoted: false, source: text, children: nodes(&mut text, 0)? })
    }

    /// Its text with capitals and square brackets, which is all that `proj4wkt` takes, and `without` one node.
    pub fn strictly(&self, without: Option<&Self>) -> String {
        let kept = self.children.iter().filter(|&child| without.is_none_or(|it| !std::ptr::eq(it, child)));
        match Vec::from_iter(kept.map(|child| child.strictly(without))).join(",") {
            list if !list.is_empty() => format!("{}[{list}]", self.word.to_ascii_uppercase()),
            _ if self.is_quoted => format!("\"{}\"", self.word),
            _ => self.word.replace('"', ""),
        }
    }

    pub fn is(&self, keywords: &[&str]) -> bool {
        !self.children.is_empty() && keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.word))
    }

    pub fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    /// The first such node at any depth. A node comes before those within it.
    pub fn find(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find_map(|it| if it.is(keywords) { Some(it) } else { it.find(keywords) })
    }

    /// The system of the map, apart from any of heights.
    pub fn horizontal(&self) -> Option<&Self> {
        self.find(&[&PROJECTED[..], &GEOGRAPHIC].concat())
    }

    /// Its projection. A local system has none.
    pub fn method(&self) -> Option<&Self> {
        self.find(&["PROJECTION", "METHOD"])
    }

    pub fn text(&self, index: usize) -> Option<&str> {
        Some(self.children.get(index)?.word)
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.text(index)?.parse().ok()
    }

    pub fn name(&self) -> String {
        simplified(self.text(0).unwrap_or_default())
    }

    /// In metres or radians.
    pub fn unit(&self) -> Option<f64> {
        let unit = self.child(&UNITS).or_else(|| self.child(&["AXIS"])?.child(&UNITS))?;
        unit.number(1).filter(|&size| size.is_normal() && size > 0.0)
    }

    pub fn code(&self) -> Option<u32> {
        self.child(&["AUTHORITY", "ID"]).filter(|id| id.name() == "epsg")?.text(1)?.parse().ok()
    }
}
