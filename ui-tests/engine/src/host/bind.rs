//! A table of native functions.

/// Sets functions on an object: `bind!(native, "name" => closure, ...)`.
macro_rules! bind {
    ($object:expr, $($name:literal => $function:expr),+ $(,)?) => {
        $($object.set($name, rquickjs::Function::new($object.ctx().clone(), $function)?)?;)+
    };
}

pub(crate) use bind;
