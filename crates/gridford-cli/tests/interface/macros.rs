//! Expands the one form of macro by which our public types get their methods and traits:
//!
//! ```text
//! macro_rules! name { ($($a:ident: $b:ty),*) => {$( ITEMS )*}; }
//! ```

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::{Item, ItemMacro};

/// The items that `call` stands for. `None` if the macro has another form, or an argument of several tokens.
pub fn expand(definition: &ItemMacro, call: &ItemMacro) -> Option<Vec<Item>> {
    let [matcher, body] = <[_; 2]>::try_from(groups(definition.mac.tokens.clone())).ok()?.map(repeated);
    let (matcher, body) = (Vec::from_iter(matcher?), body?);
    let arguments = Vec::from_iter(call.mac.tokens.clone());
    let mut items = Vec::new();
    for arguments in arguments.split(|token| is_mark(token, ',')).filter(|tokens| !tokens.is_empty()) {
        let filled = filled(body.clone(), &bound(&matcher, arguments)?)?;
        items.extend(syn::parse2::<syn::File>(filled).ok()?.items);
    }
    Some(items)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn groups(tokens: TokenStream) -> Vec<TokenStream> {
    let inside = |token| if let TokenTree::Group(group) = token { Some(group.stream()) } else { None };
    tokens.into_iter().filter_map(inside).collect()
}

/// What is inside `$( )*`.
fn repeated(tokens: TokenStream) -> Option<TokenStream> {
    let [inside] = groups(tokens.clone()).try_into().ok()?;
    is_mark(&tokens.into_iter().next()?, '$').then_some(inside)
}

fn bound(mut matcher: &[TokenTree], arguments: &[TokenTree]) -> Option<Vec<(String, TokenTree)>> {
    let mut values = Vec::new();
    for argument in arguments {
        matcher = match matcher {
            [dollar, name, _colon, _kind, rest @ ..] if is_mark(dollar, '$') => {
                values.push((name.to_string(), argument.clone()));
                rest
            }
            [literal, rest @ ..] if literal.to_string() == argument.to_string() => rest,
            _ => return None,
        };
    }
    Some(values)
}

fn filled(body: TokenStream, values: &[(String, TokenTree)]) -> Option<TokenStream> {
    let (mut tokens, mut result) = (body.into_iter(), TokenStream::new());
    while let Some(token) = tokens.next() {
        result.extend([match token {
            TokenTree::Group(group) => Group::new(group.delimiter(), filled(group.stream(), values)?).into(),
            token if is_mark(&token, '$') => {
                let name = tokens.next()?.to_string();
                values.iter().find(|value| value.0 == name)?.1.clone()
            }
            token => token,
        }]);
    }
    Some(result)
}
