//! The engine as WebAssembly. It is compiled once, with an entry point for each of its two users, and each of them
//! is shipped a copy without the other's.
#![cfg(target_arch = "wasm32")]

mod package;
mod page;
mod rehearsal;
mod renderer;

/// Smaller and quicker than the default.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
