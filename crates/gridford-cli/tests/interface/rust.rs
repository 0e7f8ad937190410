//! The public items of the libraries: signatures, fields, variants and traits.

use std::collections::BTreeMap;

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, FnArg, ImplItem, Item, ItemImpl, ItemMacro, Pat, Signature, Token};
use syn::{ItemTrait, TraitItem, Type, Visibility};

use crate::macros;
use crate::modules::{Location, Modules, has_attribute, imports};
use crate::snapshot::{self, Lines, repository};

#[test]
fn the_engine_has_the_recorded_items() {
    snapshot::compare("gridford.txt", &Library::read("gridford").lines());
}

#[test]
fn the_file_library_has_the_recorded_items() {
    snapshot::compare("gridford-io.txt", &Library::read("gridford-io").lines());
}

#[test]
fn the_readme_shows_the_example_that_the_engine_runs() {
    let example = |page: &str| {
        let text = std::fs::read_to_string(repository().join(page)).unwrap();
        text.split("```rust").nth(1).unwrap().split("```").next().unwrap().to_owned()
    };
    assert_eq!(example("README.md"), example("crates/gridford/README.md"));
}

pub struct Library {
    modules: Modules,
    /// The public name of each item, by where it is defined.
    exported: BTreeMap<Location, String>,
}

impl Library {
    pub fn read(name: &str) -> Self {
        let modules = Modules::read(&repository().join("crates").join(name).join("src"));
        let mut exported = BTreeMap::new();
        for item in &modules.0[&Vec::new()] {
            match item {
                Item::Use(import) if is_public(&import.vis) => {
                    for (name, path) in imports(&import.tree) {
                        assert_ne!(name, "*", "lib.rs must name each item that it exports");
                        exported
                            .insert(modules.resolve(&[], &path).expect("only our own are exported"), name);
                    }
                }
                Item::Mod(module) if module.ident == "internal" || !is_public(&module.vis) => {}
                Item::Struct(item) if has_attribute(&item.attrs, "cfg(doctest)") => {}
                _ => panic!("lib.rs may hold only private modules, `internal` and `pub use`: {}", text(item)),
            }
        }
        Self { modules, exported }
    }

    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        let is_a_type = |at| matches!(self.modules.item(at), Some(Item::Struct(_) | Item::Enum(_)));
        self.exported.iter().filter(move |(at, _)| is_a_type(at)).map(|(_, name)| name.as_str())
    }

    fn lines(&self) -> Lines {
        let mut lines = Lines::new();
        for (location, name) in &self.exported {
            let item = self.modules.item(location).expect("no module is exported");
            lines.extend(declaration(item).into_iter().map(|line| format!("{name}: {line}")));
        }
        for (module, items) in &self.modules.0 {
            for item in items {
                match item {
                    Item::Macro(call) if call.ident.is_none() => {
                        lines.extend(self.expansion(call).iter().flat_map(|item| self.of_impl(module, item)));
                    }
                    item => lines.extend(self.of_impl(module, item)),
                }
            }
        }
        lines
    }

    fn expansion(&self, call: &ItemMacro) -> Vec<Item> {
        let name = &call.mac.path.segments.last().unwrap().ident;
        let definition = self.modules.0.values().flatten().find_map(|item| match item {
            Item::Macro(definition) if definition.ident.as_ref() == Some(name) => Some(definition),
            _ => None,
        });
        let Some(definition) = definition else { return Vec::new() };
        macros::expand(definition, call).unwrap_or_else(|| {
            let source = quote!(#definition #call).to_string();
            let matters = words(&source).any(|word| self.exported.values().any(|name| name == word));
            assert!(!matters, "{name}! names a public type, and is not of the form that macros.rs expands");
            Vec::new()
        })
    }

    fn of_impl(&self, module: &[String], item: &Item) -> Vec<String> {
        let Item::Impl(block) = item else { return Vec::new() };
        let defined = |path: &syn::Path| {
            let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
            self.modules.resolve(module, &names)
        };
        let is_private = |at: Location| !self.exported.contains_key(&at);
        let the_trait = block.trait_.as_ref().map(|(_, path, _)| path);
        let own = if let Type::Path(own) = &*block.self_ty { defined(&own.path) } else { None };
        let header = header(block);
        let owner = match own {
            Some(own) => self.exported.get(&own),
            // As in `impl From<Cell> for (usize, usize)`.
            None => words(&header)
                .find_map(|word| self.exported.get(&self.modules.resolve(module, &[word.into()])?)),
        };
        let names_a_private_type = || {
            words(&header).any(|word| {
                let at = self.modules.resolve(module, &[word.into()]);
                at.filter(|at| self.modules.item(at).is_some()).is_some_and(is_private)
            })
        };
        let is_hidden = has_attribute(&block.attrs, "cfg(test)")
            || has_attribute(&block.attrs, "doc(hidden)")
            || the_trait.and_then(defined).is_some_and(is_private)
            || names_a_private_type();
        let Some(owner) = owner.filter(|_| !is_hidden) else { return Vec::new() };
        let members = block.items.iter().filter_map(|member| match member {
            ImplItem::Fn(function) if is_shown(&function.vis, &function.attrs) => {
                Some(signature(&function.sig))
            }
            ImplItem::Const(constant) if is_public(&constant.vis) => {
                Some(format!("const {}: {} = {}", constant.ident, text(&constant.ty), text(&constant.expr)))
            }
            ImplItem::Type(alias) => Some(format!("type {} = {}", alias.ident, text(&alias.ty))),
            _ => None,
        });
        let members = members.map(|member| format!("{owner}: {header} {{ {member} }}"));
        members.chain(the_trait.map(|_| format!("{owner}: {header}"))).collect()
    }
}

fn header(block: &ItemImpl) -> String {
    let (generics, own, bounds) = (&block.generics, &block.self_ty, &block.generics.where_clause);
    let the_trait = block.trait_.as_ref().map(|(_, path, _)| {
        let name = path.segments.last();
        quote!(#name for)
    });
    format!("impl{} {}", text(generics), text(&quote!(#the_trait #own #bounds)))
}

fn declaration(item: &Item) -> Vec<String> {
    match item {
        Item::Fn(function) => vec![signature(&function.sig)],
        Item::Struct(item) => {
            let has_private_fields = item.fields.iter().any(|field| !is_public(&field.vis));
            let extent = extent(&item.attrs, has_private_fields, item.fields.len());
            let mut lines = derives(&item.attrs);
            lines.push(format!("struct{}, {extent}", text(&item.generics)));
            lines.extend(fields(&item.fields, is_shown));
            lines
        }
        Item::Enum(item) => {
            let mut lines = derives(&item.attrs);
            let parts = item.variants.len();
            lines.push(format!("enum{}, {}", text(&item.generics), extent(&item.attrs, false, parts)));
            for variant in item.variants.iter().filter(|it| !has_attribute(&it.attrs, "doc(hidden)")) {
                let name = format!("variant {}", variant.ident);
                let fields = fields(&variant.fields, |_, _| true);
                lines.push(format!("{name}, {}", extent(&variant.attrs, false, fields.len())));
                lines.extend(fields.iter().map(|field| format!("{name}, {field}")));
            }
            lines
        }
        Item::Trait(item) => of_trait(item),
        Item::Const(_) | Item::Static(_) | Item::Type(_) => vec![text(item)],
        _ => unreachable!("no other item has a name"),
    }
}

/// What cannot grow has its size recorded, so that one more part shows as a break.
fn extent(attributes: &[Attribute], has_private_parts: bool, parts: usize) -> String {
    match has_private_parts || has_attribute(attributes, "non_exhaustive") {
        true => "open".to_owned(),
        false => format!("closed at {parts}"),
    }
}

fn derives(attributes: &[Attribute]) -> Vec<String> {
    let derived = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let traits = derived
        .flat_map(|list| list.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated).unwrap());
    traits.map(|name| format!("derives {}", text(&name))).collect()
}

fn fields(fields: &Fields, is_seen: fn(&Visibility, &[Attribute]) -> bool) -> Vec<String> {
    let seen = fields.iter().enumerate().filter(|(_, field)| is_seen(&field.vis, &field.attrs));
    seen.map(|(index, field)| {
        let name = field.ident.as_ref().map_or(index.to_string(), ToString::to_string);
        format!("field {name}: {}", text(&field.ty))
    })
    .collect()
}

fn of_trait(item: &ItemTrait) -> Vec<String> {
    let members = item.items.iter().map(|member| match member {
        TraitItem::Fn(function) => signature(&function.sig),
        other => text(other),
    });
    members.chain([format!("trait{}: {}", text(&item.generics), text(&item.supertraits))]).collect()
}

fn signature(signature: &Signature) -> String {
    let mut signature = signature.clone();
    // Callers see neither the names of arguments nor their `mut`.
    for input in &mut signature.inputs {
        match input {
            FnArg::Receiver(receiver) if receiver.reference.is_none() => receiver.mutability = None,
            FnArg::Receiver(_) => {}
            FnArg::Typed(typed) => *typed.pat = Pat::Verbatim(quote!(_)),
        }
    }
    text(&signature).replace("_: ", "")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric())
}

/// As by `cargo doc`.
fn is_shown(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    is_public(visibility) && !has_attribute(attributes, "doc(hidden)")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Tokens, spaced as people write them.
fn text(tokens: &impl ToTokens) -> String {
    let mut text = tokens.to_token_stream().to_string();
    for mark in ["<", ">", "(", ",", "::", ":", ";"] {
        text = text.replace(&format!(" {mark}"), mark);
    }
    for mark in ["<", "&", "::"] {
        text = text.replace(&format!("{mark} "), mark);
    }
    for mark in [",", "->", ":"] {
        text = text.replace(&format!("{mark}("), &format!("{mark} ("));
    }
    text.replace(",)", ")").trim_end_matches(',').to_owned()
}
