/** A heading of the manual with the text under it, as `sections.json` lists them for the search. */
export interface Section {
  page: string;
  /** The page's. */
  title: string;
  anchor: string;
  heading: string;
  level: number;
  text: string;
}
