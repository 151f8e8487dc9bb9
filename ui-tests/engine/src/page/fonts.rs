//! The embedded fonts. No system font is used, so that text is the same on every machine.

use std::sync::Arc;

use parley::FontContext;
use parley::fontique::{Blob, Collection, CollectionOptions, FamilyId, GenericFamily, Script, SourceCache};

fn register(collection: &mut Collection, faces: &[&'static [u8]]) -> Vec<FamilyId> {
    let mut add = |face: &&'static [u8]| collection.register_fonts(Blob::new(Arc::new(*face)), None);
    let mut families: Vec<FamilyId> = faces.iter().flat_map(&mut add).map(|(family, _)| family).collect();
    families.dedup();
    families
}

pub fn context() -> FontContext {
    use GenericFamily::*;
    use dejavu::{sans, sans_mono as mono, serif};

    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    let sans = register(&mut collection, &[sans::regular(), sans::bold(), sans::oblique(), sans::bold_oblique()]);
    let mono = register(&mut collection, &[mono::regular(), mono::bold(), mono::oblique(), mono::bold_oblique()]);
    let serif = register(&mut collection, &[serif::regular(), serif::bold(), serif::italic(), serif::bold_italic()]);
    register(&mut collection, &[blitz_dom::BULLET_FONT]);
    for generic in GenericFamily::all() {
        let families = match generic {
            Monospace | UiMonospace => &mono,
            Serif | UiSerif => &serif,
            _ => &sans,
        };
        collection.set_generic_families(*generic, families.iter().copied());
    }
    // The fallback for Han is tried last for every script, so it serves as the fallback for all of them.
    collection.set_fallbacks(Script::from_bytes(*b"Hani"), sans.into_iter());
    FontContext { collection, source_cache: SourceCache::new_shared() }
}
