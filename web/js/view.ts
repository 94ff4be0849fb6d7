// The options of a link, as the page, the Share dialog and `<skewlab-playground>` all read and write them.

export const PANES = ["lesson", "editor", "board", "inspector", "timeline", "console"] as const;
export type Pane = (typeof PANES)[number];

export interface View {
  /** Absent for all of them. */
  panes?: Pane[];
  readonly?: boolean;
  theme?: "light" | "dark";
  /** A BCP 47 tag. */
  lang?: string;
  /** 0 is the start. Absent for the last. */
  step?: number;
  /** The pod to select, as `namespace/name`. */
  pod?: string;
  /** As slides, for a projector. */
  present?: boolean;
}

/** The options among named values. A value that means nothing is as good as none. */
export function viewOf(get: (key: keyof View) => string | null | undefined): View {
  const value = (key: keyof View): string | undefined => get(key)?.trim().toLowerCase();
  const [named, theme, step] = [value("panes")?.split(/[\s,]+/), value("theme"), value("step") ?? ""];
  const panes = PANES.filter((pane) => named?.includes(pane));
  const isSet = (key: keyof View): boolean => ![undefined, "false", "0", "no"].includes(value(key));
  return {
    panes: panes.length > 0 ? panes : undefined,
    readonly: isSet("readonly"),
    theme: theme === "light" || theme === "dark" ? theme : undefined,
    lang: get("lang")?.match(/[a-z][a-z\d-]*/i)?.[0],
    step: /^\d{1,9}$/.test(step) ? Number(step) : undefined,
    pod: value("pod")?.match(/^([a-z\d-]+\/)?[a-z\d.-]+$/)?.[0],
    present: isSet("present"),
  };
}

export function parseView(fragment: string): View {
  const pairs = new URLSearchParams(fragment.replace(/^#/, ""));
  return viewOf((key) => pairs.get(key));
}

export function withoutView(fragment: string): string {
  const parts = fragment.replace(/^#/, "").split("&");
  return parts.filter((part) => part && !/^(panes|readonly|theme|lang|step|pod|present|edit|attempt|predicted|read)(=|$)/.test(part)).join("&");
}

/** The options that are set, as they are written. */
export function viewEntries({ panes, readonly, theme, lang, step, pod, present }: View): [keyof View, string][] {
  const all = { panes: panes?.join(","), readonly: readonly ? "true" : undefined, theme, lang, step: step?.toString(), pod, present: present ? "true" : undefined };
  return Object.entries(all).filter((entry): entry is [keyof View, string] => entry[1] !== undefined);
}

/** What follows a link: `&panes=board,timeline&step=2`. */
export function viewSuffix(view: View): string {
  return viewEntries(view).reduce((suffix, [key, value]) => `${suffix}&${key}=${value}`, "");
}
