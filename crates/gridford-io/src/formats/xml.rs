//! What the readers of XML share. `roxmltree` parses without recursion, and refuses a DTD, so no entity grows.

use std::collections::HashSet;

use roxmltree::{Document, Node};

use crate::encoding::Encoding;
use crate::limits::Usage;
use crate::prelude::*;
use crate::vector::Xy;

/// More than the library keeps for a tag and the text after it, and for an attribute.
const BYTES_PER_TAG: usize = 256;
const BYTES_PER_ATTRIBUTE: usize = 96;

/// The library's work for a tag grows with the square of its attributes, and of the namespaces that are in force.
const MOST_PREFIXES: usize = 64;
const MOST_ATTRIBUTES: usize = 256;

pub(crate) fn is_markup(text: &str) -> bool {
    text.trim_ascii_start().starts_with('<')
}

/// That which its declaration names. Some writers declare UTF-16 and write UTF-8, so that is not believed.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(&rest[..memchr::memchr(b'>', rest)?]).ok()?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    label.parse().ok().filter(|_| !label.to_ascii_lowercase().starts_with("utf"))
}

fn refuse_crowded_tags(text: &str) -> Result<()> {
    let mut prefixes = HashSet::new();
    for declaration in text.split("xmlns:").skip(1) {
        prefixes.insert(declaration.split('=').next());
        if prefixes.len() > MOST_PREFIXES {
            bail!("it has more than {MOST_PREFIXES} prefixes of namespaces, which is the limit");
        }
    }
    // A value may hold `>`, but never `<`.
    for tag in text.split('<').filter(|tag| tag.len() > MOST_ATTRIBUTES && !tag.starts_with(['!', '?'])) {
        let ends_of_values = std::iter::successors(Some(tag), |rest| {
            let (quote, value) = rest[rest.find(['>', '"', '\''])?..].split_at(1);
            value.split_once(quote).filter(|_| quote != ">").map(|parts| parts.1)
        });
        if ends_of_values.skip(1).nth(MOST_ATTRIBUTES).is_some() {
            bail!("it has a tag with more than {MOST_ATTRIBUTES} attributes, which is the limit");
        }
    }
    Ok(())
}

pub(crate) fn parse(text: &str) -> Result<Document<'_>> {
    refuse_crowded_tags(text)?;
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    let scratch = (count(b'<') * BYTES_PER_TAG + count(b'=') * BYTES_PER_ATTRIBUTE + 2 * text.len()) as u64;
    ReadOptions::default().admit(Usage { held: text.len(), scratch, ..Usage::default() })?;
    // Only a declaration at the very start is legal, but people leave a blank line above it.
    Document::parse(text.trim_ascii_start()).map_err(|error| {
        let cause = printable(&String::from_iter(error.to_string().chars().take(120)));
        ParseError::new(format!("this is not valid XML, or is cut short: {cause}"))
    })
}

/// Those of this name, in any namespace.
pub(crate) fn children<'d, 't>(node: Node<'d, 't>, name: &'static str) -> impl Iterator<Item = Node<'d, 't>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

/// All of it, where a comment may break it.
pub(crate) fn text_of(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

/// Those of its children that hold only text, by their names.
pub(crate) fn fields<'d>(node: Node<'d, '_>) -> impl Iterator<Item = (&'d str, String)> {
    let is_plain =
        |child: &Node| child.is_element() && child.has_children() && child.first_element_child().is_none();
    node.children().filter(is_plain).map(|child| (child.tag_name().name(), text_of(child)))
}

/// In KML and GPX a step goes the short way round the globe, so longitudes are made to run on past 180°. A step of a
/// whole turn is the side of a box round the world.
pub(crate) fn the_short_way(corners: &[Xy]) -> impl Iterator<Item = Xy> {
    corners.iter().scan((None, 0.0), |(last, turns): &mut (Option<f64>, f64), &[lon, lat]| {
        let step = lon - last.replace(lon).unwrap_or(lon);
        if step.abs() > 180.0 && step.abs() < 360.0 {
            *turns -= step.signum();
        }
        Some([lon + 360.0 * *turns, lat])
    })
}
