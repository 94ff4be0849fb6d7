//! State that outlives the frame, which is drawn afresh whenever the language changes.

use leptos::prelude::*;

#[derive(Clone)]
struct Root(Owner);

/// Makes the current owner the keeper of [`lasting`] state.
pub fn provide_root() {
    provide_context(Root(Owner::current().expect("a component has an owner")));
}

/// The page's one value of this type. `make` runs the first time only, so it is also the place for window listeners.
pub fn lasting<T: Clone + Send + Sync + 'static>(make: impl FnOnce() -> T) -> T {
    use_context().unwrap_or_else(|| {
        expect_context::<Root>().0.with(|| {
            let value = make();
            provide_context(value.clone());
            value
        })
    })
}
