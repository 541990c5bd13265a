//! Links to the web, to e-mail and to the telephone. No other kind is ever made.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// What could end an address early in a page or on a command line.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'\\').add(b'^').add(b'|');
/// In bytes, which every browser takes.
const LONGEST: usize = 2000;

/// A link whose address is sure to be http, https, mailto or tel.
#[derive(Clone, Debug, PartialEq)]
pub struct WebLink {
    label: String,
    address: String,
}

impl WebLink {
    /// The links in a text, or why each is not one. They are on lines of their own or between semicolons, and each may
    /// have its label before it: `Book a visit https://example.edu/visit`.
    pub fn read(text: &str) -> impl Iterator<Item = Result<Self, String>> {
        let entries = text.lines().flat_map(|line| line.split("; ")).map(|entry| entry.trim().trim_end_matches(';'));
        entries.filter(|entry| !entry.is_empty()).map(|entry| {
            Self::of(entry).filter(|link| link.address.len() <= LONGEST).ok_or_else(|| {
                let shown: String = entry.chars().take(80).collect();
                format!(
                    "`{shown}` is not a link; give an http or https address, an e-mail address or a telephone number"
                )
            })
        })
    }

    /// Those that can be followed, each once.
    pub fn all_in(text: &str) -> Vec<Self> {
        let mut links: Vec<Self> = Vec::new();
        for link in Self::read(text).flatten() {
            if links.iter().all(|other| other.address != link.address) {
                links.push(link);
            }
        }
        links
    }

    /// Its own, or else the address as people would say it.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    fn of(entry: &str) -> Option<Self> {
        // A telephone number has spaces in it, and so the address may begin at any word.
        let words = entry.char_indices().filter(|&(i, _)| i == 0 || entry[..i].ends_with(char::is_whitespace));
        let (start, bare) = words.take(40).find_map(|(i, _)| Some((i, Self::bare(&entry[i..])?)))?;
        let label = entry[..start].trim_end_matches(|letter: char| letter.is_whitespace() || ":|-–".contains(letter));
        Some(if label.is_empty() { bare } else { Self { label: label.to_owned(), ..bare } })
    }

    fn bare(text: &str) -> Option<Self> {
        let link = |scheme: &str, rest: &str, label: &str| {
            Some(Self { label: label.to_owned(), address: format!("{scheme}{}", utf8_percent_encode(rest, ESCAPED)) })
        };
        let after = |scheme: &str| {
            Some(text.split_at_checked(scheme.len()).filter(|own| own.0.eq_ignore_ascii_case(scheme))?.1)
        };
        let number = after("tel:").unwrap_or(text);
        let is_dialled = |letter: char| letter.is_ascii_digit() || "+-().  /".contains(letter);
        let least = if number == text { 6 } else { 3 };
        if number.chars().all(is_dialled) && number.chars().filter(char::is_ascii_digit).count() >= least {
            // A zero in brackets is dialled only from within the country.
            let dialled = if number.starts_with('+') { number.replace("(0)", "") } else { number.to_owned() };
            return link(
                "tel:",
                &dialled.replace(|letter: char| !letter.is_ascii_digit() && letter != '+', ""),
                number.trim(),
            );
        }
        if text.contains(|letter: char| letter.is_whitespace() || letter.is_control()) {
            return None;
        }
        let mailbox = after("mailto:").unwrap_or(text);
        let recipient = mailbox.split('?').next()?;
        if recipient.split_once('@').is_some_and(|(user, host)| !user.contains([':', '/']) && is_host(host)) {
            return link("mailto:", mailbox, recipient);
        }
        let given = ["https://", "http://"].into_iter().find_map(|scheme| Some((scheme, after(scheme)?)));
        let (scheme, rest) = given.unwrap_or(("https://", text));
        let authority = rest.split(['/', '?', '#']).next()?;
        let port = authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let host = port.map_or(authority, |(host, _)| host);
        let is_plain_name = given.is_some() && !host.is_empty() && host.chars().all(is_in_host);
        link(scheme, rest, host.trim_start_matches("www.")).filter(|_| is_host(host) || is_plain_name)
    }
}

fn is_in_host(letter: char) -> bool {
    letter.is_alphanumeric() || "-._".contains(letter)
}

fn is_host(text: &str) -> bool {
    let has_ending = |(name, ending): (&str, &str)| {
        !name.is_empty() && ending.chars().count() >= 2 && ending.chars().all(char::is_alphabetic)
    };
    text.chars().all(is_in_host) && text.rsplit_once('.').is_some_and(has_ending)
}
