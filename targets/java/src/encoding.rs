//! The encoding of a project's sources.

use crate::error::{At, Error, Result};
use std::path::Path;

/// Turns sources into text, and text back into the same bytes.
#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    /// The web's ISO-8859-1 is Windows-1252, and Java's is not.
    Latin1,
    Other(&'static encoding_rs::Encoding),
}

impl Encoding {
    /// The encoding that Java knows by this name.
    pub fn named(name: &str) -> Result<Self> {
        let label = name.to_ascii_lowercase().replace("8859_", "8859-");
        if ["iso-8859-1", "iso8859-1", "8859-1", "latin1"].contains(&label.as_str()) {
            return Ok(Self::Latin1);
        }
        let known = encoding_rs::Encoding::for_label(label.as_bytes());
        known
            .filter(|known| known.output_encoding() == *known)
            .map(Self::Other)
            .ok_or_else(|| {
                Error::Input(format!(
                    "homhunt cannot patch sources in {name}: convert them to UTF-8"
                ))
            })
    }

    pub fn read(self, path: &Path) -> Result<String> {
        let bytes = std::fs::read(path).at(path)?;
        Ok(match self {
            Self::Latin1 => encoding_rs::mem::decode_latin1(&bytes).into_owned(),
            Self::Other(encoding) => encoding.decode_without_bom_handling(&bytes).0.into_owned(),
        })
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Latin1 => encoding_rs::mem::encode_latin1_lossy(text).into_owned(),
            Self::Other(encoding) => encoding.encode(text).0.into_owned(),
        }
    }
}
