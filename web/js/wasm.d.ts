// The build puts such a file's bytes into the script that imports it.
declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
