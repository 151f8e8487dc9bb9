//! The natives of `js/web/encoding.ts` and `js/web/crypto.ts`.

use std::cell::RefCell;

use encoding_rs::{DecoderResult, Encoding};
use rquickjs::{ArrayBuffer, Ctx, Function, Object, Result, TypedArray};
use sha2::Digest;

use crate::host::bind;

/// Runs `work`, which must not call JavaScript, on the bytes of an array.
pub fn with_bytes<T>(array: &TypedArray<u8>, work: impl FnOnce(&[u8]) -> T) -> T {
    // SAFETY: no JavaScript runs while the bytes are borrowed.
    work(unsafe { array.as_bytes() }.unwrap_or_default())
}

fn encoding(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// A function that decodes one stream, chunk by chunk. If `fatal`, it gives `None` for malformed input.
fn new_decoder<'js>(ctx: Ctx<'js>, label: String, keep_bom: bool, fatal: bool) -> Result<Function<'js>> {
    let encoding = encoding(&label).unwrap_or(encoding_rs::UTF_8);
    let decoder = RefCell::new(match keep_bom {
        true => encoding.new_decoder_without_bom_handling(),
        false => encoding.new_decoder_with_bom_removal(),
    });
    Function::new(ctx, move |chunk: TypedArray<u8>, last: bool| {
        with_bytes(&chunk, |bytes| {
            let mut decoder = decoder.borrow_mut();
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len())?);
            if !fatal {
                let _ = decoder.decode_to_string(bytes, &mut text, last);
                return Some(text);
            }
            let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, last);
            (result == DecoderResult::InputEmpty).then_some(text)
        })
    })
}

fn digest(algorithm: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    Some(match algorithm {
        "SHA-1" => sha1::Sha1::digest(bytes).to_vec(),
        "SHA-256" => sha2::Sha256::digest(bytes).to_vec(),
        "SHA-384" => sha2::Sha384::digest(bytes).to_vec(),
        "SHA-512" => sha2::Sha512::digest(bytes).to_vec(),
        _ => return None,
    })
}

pub fn install<'js>(native: &Object<'js>) -> Result<()> {
    bind! { native,
        "encodeUtf8" => |ctx: Ctx<'js>, text: String| ArrayBuffer::new_copy(ctx, text),
        "decodeUtf8" => |bytes: TypedArray<u8>| with_bytes(&bytes, |bytes| String::from_utf8_lossy(bytes).into_owned()),
        "encodingName" => |label: String| encoding(&label).map(|found| found.name().to_lowercase()),
        "decodeFile" => |bytes: TypedArray<u8>, label: String| {
            with_bytes(&bytes, |bytes| encoding(&label).unwrap_or(encoding_rs::UTF_8).decode(bytes).0.into_owned())
        },
        "newDecoder" => new_decoder,
        "digest" => |ctx: Ctx<'js>, algorithm: String, bytes: TypedArray<u8>| {
            with_bytes(&bytes, |bytes| digest(&algorithm, bytes)).map(|sum| ArrayBuffer::new_copy(ctx, sum)).transpose()
        },
    }
    Ok(())
}
