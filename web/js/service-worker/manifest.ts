/** What the build tells the service worker. Addresses are relative to `index.html`. */
export interface Manifest {
  /** The build's own folder, with its last slash. */
  folder: string;
  /** The files in that folder, each with its hash. */
  built: Record<string, string>;
  /** The files that are not in it, lessons apart. */
  hosted: string[];
}
