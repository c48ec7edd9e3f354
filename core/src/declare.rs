//! The small macros that built-ins are written with.

/// Declares a built-in class. The fields are those of `ClassDef`. The class is made on first use.
///
/// ```text
/// class! { List as List { name: "list", methods: &[METHODS] } }     // a payload with a Kind of its own
/// class! { Deque { name: "deque", module: "collections" } }         // any other payload
/// class! { pub fn default_dict for Dict { name: "defaultdict", base: Some(Dict::class) } }  // shares a payload
/// ```
macro_rules! class {
    ($payload:ident $(as $kind:ident)? { $($field:ident: $value:expr),* $(,)? }) => {
        impl $crate::heap::Payload for $payload {
            $(const KIND: $crate::heap::Kind = $crate::heap::Kind::$kind;)?

            #[inline]
            fn layout() -> &'static $crate::heap::Layout {
                static LAYOUT: $crate::heap::Layout = $crate::heap::Layout::of::<$payload>();
                &LAYOUT
            }

            #[inline]
            fn root_shape() -> &'static $crate::object::Shape {
                class!(@shape $payload, false, $($field: $value),*)
            }
        }
    };
    ($(#[$meta:meta])* $visibility:vis fn $name:ident for $payload:ty { $($field:ident: $value:expr),* $(,)? }) => {
        $(#[$meta])*
        $visibility fn $name() -> &'static $crate::object::Class {
            class!(@shape $payload, true, $($field: $value),*).class()
        }
    };
    (@shape $payload:ty, $derived:expr, $($field:ident: $value:expr),*) => {{
        static DEF: $crate::object::ClassDef =
            $crate::object::ClassDef { $($field: $value,)* ..$crate::object::ClassDef::DEFAULT };
        thread_local! {
            static SHAPE: $crate::object::ShapeCell = const { ::std::cell::Cell::new(None) };
        }
        match SHAPE.get() {
            Some(shape) => shape,
            None => SHAPE.with(|cell| DEF.create(<$payload as $crate::heap::Payload>::layout(), $derived, cell)),
        }
    }};
}

/// An interned string, as a `&'static Obj<Str>`.
macro_rules! name {
    ($text:expr) => {{
        thread_local! {
            static NAME: ::std::cell::Cell<Option<&'static $crate::heap::Obj<$crate::types::str::Str>>> =
                const { ::std::cell::Cell::new(None) };
        }
        NAME.with(|cell| $crate::types::str::Str::intern_once(cell, $text))
    }};
}

/// Raises a built-in exception with a formatted message, and gives the `Raised`.
macro_rules! error {
    ($class:ident, $($message:tt)+) => {
        $crate::object::raise_message($crate::types::exception::exc::$class, format_args!($($message)+))
    };
}

/// Returns from the function with a built-in exception.
macro_rules! bail {
    ($($arguments:tt)+) => {
        return Err(error!($($arguments)+))
    };
}

/// Declares interpreter-wide state: `state!(fn cache() -> RefCell<Cache> = RefCell::default());`.
/// It is made on first use and never dropped, because objects may outlive the thread's destructors.
macro_rules! state {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident() -> $type:ty = $initial:expr) => {
        $(#[$meta])*
        $visibility fn $name() -> &'static $type {
            thread_local! {
                static STATE: ::std::cell::Cell<Option<&'static $type>> = const { ::std::cell::Cell::new(None) };
            }
            #[cold]
            #[inline(never)]
            fn create_state() -> &'static $type {
                let state: &'static $type = Box::leak(Box::new($initial));
                STATE.set(Some(state));
                state
            }
            STATE.get().unwrap_or_else(create_state)
        }
    };
}

/// As `state!`, for hot state with a constant initial value: reaching it takes no test and no call.
macro_rules! fixed_state {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident() -> $type:ty = $initial:expr) => {
        $(#[$meta])*
        #[inline(always)]
        $visibility fn $name() -> &'static $type {
            use ::std::mem::ManuallyDrop;
            thread_local! {
                static STATE: ManuallyDrop<$type> = const { ManuallyDrop::new($initial) };
            }
            // SAFETY: the state is never dropped, and the reference cannot be sent to another thread.
            STATE.with(|state| unsafe { &*::std::ptr::from_ref::<$type>(state) })
        }
    };
}
