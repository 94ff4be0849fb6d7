// What wasm-bindgen generates for the worker's crate with Terraform.
export { default, handle } from "./skewlab-worker.js";
