//! URLs, as `URL`, `URLSearchParams` and `fetch` take them apart.

use url::{Url, form_urlencoded, quirks};

/// JSON of the parts, or `None` for an invalid URL.
pub fn parse(input: &str, base: Option<&str>) -> Option<String> {
    let base = base.map(Url::parse).transpose().ok()?;
    let url = Url::options().base_url(base.as_ref()).parse(input).ok()?;
    let parts = serde_json::json!({
        "href": quirks::href(&url),
        "origin": quirks::origin(&url),
        "protocol": quirks::protocol(&url),
        "username": quirks::username(&url),
        "password": quirks::password(&url),
        "host": quirks::host(&url),
        "hostname": quirks::hostname(&url),
        "port": quirks::port(&url),
        "pathname": quirks::pathname(&url),
        "search": quirks::search(&url),
        "hash": quirks::hash(&url),
    });
    Some(parts.to_string())
}

/// `None` if the value does not fit the part, which the standard says to ignore.
pub fn with_part(href: &str, part: &str, value: &str) -> Option<String> {
    let url = &mut Url::parse(href).ok()?;
    match part {
        "protocol" => quirks::set_protocol(url, value).ok()?,
        "username" => quirks::set_username(url, value).ok()?,
        "password" => quirks::set_password(url, value).ok()?,
        "host" => quirks::set_host(url, value).ok()?,
        "hostname" => quirks::set_hostname(url, value).ok()?,
        "port" => quirks::set_port(url, value).ok()?,
        "pathname" => quirks::set_pathname(url, value),
        "search" => quirks::set_search(url, value),
        _ => quirks::set_hash(url, value),
    }
    Some(url.to_string())
}

/// Names and values in turn.
pub fn parse_query(query: &str) -> Vec<String> {
    form_urlencoded::parse(query.as_bytes()).flat_map(|(name, value)| [name.into(), value.into()]).collect()
}

pub fn serialize_query(items: &[String]) -> String {
    let pairs = items.chunks_exact(2).map(|pair| (&pair[0], &pair[1]));
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

/// The type that a `data:` URL states, or that a server would give a file of this name.
pub fn media_type(url: &str) -> String {
    if let Ok(data) = data_url::DataUrl::process(url) {
        return data.mime_type().to_string();
    }
    let path = url.split(['?', '#']).next().unwrap_or_default();
    mime_guess::from_path(path).first_or_octet_stream().to_string()
}
