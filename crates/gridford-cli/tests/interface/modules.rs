//! A crate's modules, read from its source, and where each name in them is defined.
//!
//! Rustdoc knows all this, but its output changes from one Rust to the next.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use quote::ToTokens;
use syn::{Attribute, Ident, Item, UseTree};

/// The names from the crate's root to a module or an item.
pub type Location = Vec<String>;

pub struct Modules(pub BTreeMap<Location, Vec<Item>>);

impl Modules {
    pub fn read(source: &Path) -> Self {
        let mut modules = Self(BTreeMap::new());
        modules.add(source, Vec::new(), items_in(&source.join("lib.rs")));
        modules
    }

    fn add(&mut self, folder: &Path, location: Location, items: Vec<Item>) {
        for item in &items {
            let Item::Mod(module) = item else { continue };
            if has_attribute(&module.attrs, "cfg(test)") {
                continue;
            }
            let folder = folder.join(module.ident.to_string());
            let inner = match &module.content {
                Some((_, items)) => items.clone(),
                None if folder.join("mod.rs").exists() => items_in(&folder.join("mod.rs")),
                None => items_in(&folder.with_extension("rs")),
            };
            self.add(&folder, [&location[..], &[module.ident.to_string()]].concat(), inner);
        }
        self.0.insert(location, items);
    }

    /// Where `path`, as it is written in `module`, is defined. `None` if that is in another crate.
    pub fn resolve(&self, module: &[String], path: &[String]) -> Option<Location> {
        path.iter().try_fold(module.to_vec(), |scope, name| match name.as_str() {
            "crate" => Some(Vec::new()),
            "self" => Some(scope),
            "super" => Some(scope.split_last()?.1.to_vec()),
            _ => self.find(&scope, name),
        })
    }

    fn find(&self, module: &[String], name: &str) -> Option<Location> {
        let (items, here) = (self.0.get(module)?, [module, &[name.to_owned()]].concat());
        if self.0.contains_key(&here) || self.item(&here).is_some() {
            return Some(here);
        }
        let imports = Vec::from_iter(items.iter().flat_map(|item| match item {
            Item::Use(import) => imports(&import.tree),
            _ => Vec::new(),
        }));
        // As in `use std::fmt` or `use rayon`, a path that opens with the name itself leads out of the crate.
        let mut imports = imports.iter().filter(|(_, path)| path[0] != name);
        if let Some((_, path)) = imports.clone().find(|(alias, _)| alias == name) {
            return self.resolve(module, path);
        }
        let is_a_type = name.starts_with(char::is_uppercase);
        imports.find_map(|(alias, path)| {
            (alias == "*" && is_a_type).then(|| self.find(&self.resolve(module, path)?, name))?
        })
    }

    pub fn item(&self, location: &[String]) -> Option<&Item> {
        let (name, module) = location.split_last()?;
        self.0.get(module)?.iter().find(|item| name_of(item).is_some_and(|ident| ident == name))
    }
}

fn items_in(file: &Path) -> Vec<Item> {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items
}

fn name_of(item: &Item) -> Option<&Ident> {
    Some(match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    })
}

/// Each name that a `use` brings in, or `*`, with its path.
pub fn imports(tree: &UseTree) -> Vec<(String, Vec<String>)> {
    match tree {
        UseTree::Name(name) => vec![(name.ident.to_string(), vec![name.ident.to_string()])],
        UseTree::Rename(name) => vec![(name.rename.to_string(), vec![name.ident.to_string()])],
        UseTree::Glob(_) => vec![("*".to_owned(), Vec::new())],
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Path(step) => {
            let mut inner = imports(&step.tree);
            inner.iter_mut().for_each(|(_, path)| path.insert(0, step.ident.to_string()));
            inner
        }
    }
}

pub fn has_attribute(attributes: &[Attribute], text: &str) -> bool {
    attributes.iter().any(|attribute| attribute.meta.to_token_stream().to_string().replace(' ', "") == text)
}
