//! The encodings of embedded files.

use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::bufread::MultiGzDecoder;

use crate::limits::EMBEDDED_BYTES;
use crate::{Allowance, Work};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The error for content above [`EMBEDDED_BYTES`].
pub const TOO_LARGE: &str = "it is larger than 10 MiB once decoded";

/// Decodes by the names that cloud-init uses. The error is a clause.
pub fn decode(
    content: &str,
    encoding: &str,
    allowance: &Allowance,
) -> Result<String, &'static str> {
    if !allowance.pay(Work::Bytes(content.len())) {
        return Err("it takes more work than is allowed");
    }
    let result = plain(content, encoding);
    allowance.pay(Work::Bytes(match &result {
        Ok(plain) => plain.len(),
        Err(TOO_LARGE) => EMBEDDED_BYTES,
        Err(_) => 0,
    }));
    result
}

fn plain(content: &str, encoding: &str) -> Result<String, &'static str> {
    let bytes = match encoding.to_ascii_lowercase().as_str() {
        "base64" | "b64" => base64(content)?,
        "gzip+base64" | "gz+base64" | "gzip+b64" | "gz+b64" => gunzip(&base64(content)?)?,
        // A string cannot hold raw bytes: they arrive as base64 (`!!binary`), or one to a character.
        "gzip" | "gz" => gunzip(
            &base64(content).unwrap_or_else(|_| content.chars().map(|char| char as u8).collect()),
        )?,
        _ => return Err("its encoding is not base64, gzip or gzip+base64"),
    };
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|binary| String::from_utf8_lossy(binary.as_bytes()).into_owned()))
}

fn base64(content: &str) -> Result<Vec<u8>, &'static str> {
    let bytes: Vec<u8> = content.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    BASE64.decode(bytes).map_err(|_| "it is not valid base64")
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut inflated = Vec::new();
    let mut limited = MultiGzDecoder::new(bytes).take(EMBEDDED_BYTES as u64 + 1);
    limited.read_to_end(&mut inflated).map_err(|_| "it is not valid gzip")?;
    if inflated.len() > EMBEDDED_BYTES { Err(TOO_LARGE) } else { Ok(inflated) }
}

/// The content of a `data:` URL.
pub fn data_url(url: &str) -> Option<Result<String, &'static str>> {
    let (header, data) = url.strip_prefix("data:")?.split_once(',')?;
    let mut pieces = data.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let Some((byte, rest)) = piece
            .split_at_checked(2)
            .and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)))
        else {
            return Some(Err("it is not a valid data URL"));
        };
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    let data = String::from_utf8_lossy(&bytes).into_owned();
    Some(if header.ends_with(";base64") { plain(&data, "base64") } else { Ok(data) })
}
