//! The natives of `js/view/web-animations/natives.ts`.

use rquickjs::{Ctx, Function, Object, Result};
use style::values::animated::Procedure;
use style::values::generics::easing::BeforeFlag;

use crate::host::{Host, bind};
use crate::page::{Handle, keyframes};

/// How exactly a Bézier curve is solved.
const EPSILON: f64 = 1e-7;

fn parse_easing(ctx: Ctx, text: String) -> Result<Option<Object>> {
    let Some((text, function)) = keyframes::easing(&text) else { return Ok(None) };
    let at = move |progress: f64, before: bool| {
        function.calculate_output(progress, if before { BeforeFlag::Set } else { BeforeFlag::Unset }, EPSILON)
    };
    let easing = Object::new(ctx.clone())?;
    easing.set("text", text)?;
    easing.set("at", Function::new(ctx, at)?)?;
    Ok(Some(easing))
}

pub fn install(native: &Object, host: &'static Host) -> Result<()> {
    bind! { native,
        "parseEasing" => parse_easing,
        "isAnimatable" => |property: String| keyframes::is_animatable(&property),
        "specifiedValue" => |property: String, value: String| keyframes::specified_value(&property, &value),
        "keyframeValues" => move |parent: Handle, property: String, value: String| {
            host.with_page(|page| page.keyframe_values(parent, &property, &value))
        },
        "interpolate" => move |longhand: String, from: String, to: String, progress: f64| {
            host.with_page(|page| page.combine_values(&longhand, &from, &to, Procedure::Interpolate { progress }))
        },
        "addValues" => move |longhand: String, first: String, second: String, accumulate: bool| {
            let how = if accumulate { Procedure::Accumulate { count: 1 } } else { Procedure::Add };
            host.with_page(|page| page.combine_values(&longhand, &first, &second, how))
        },
        "cssMotions" => move || host.with_page(|page| serde_json::to_string(&page.motions()).unwrap_or_default()),
    }
    Ok(())
}
