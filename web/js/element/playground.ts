// `<skewlab-playground>`: a frame that is made when it nears the screen, and is as tall as it asks to be.
import type { FrameMessage, HostMessage } from "../frame";
import { LENT_BY_HOST } from "../lending";
import { viewOf, viewSuffix } from "../view";
import { fragmentOf } from "./scenario";

export const TAG = "skewlab-playground";

const FIRST_HEIGHT = 480;
const MOST_HEIGHT = 2000;

// Adopted, so that the host's Content-Security-Policy need not allow inline styles.
const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  :host { display: block; margin: 1em 0; }
  :host([hidden]) { display: none; }
  div { overflow: hidden; border: 1px solid #8886; border-radius: 8px; }
  iframe { display: block; width: 100%; height: 100%; border: 0; }
  p { margin: 1em; }
`);

export class SkewlabPlayground extends HTMLElement {
  static observedAttributes = ["src", "lesson", "link", "panes", "readonly", "lang", "step", "pod", "present", "sandbox", "theme", "height"];
  /** The address of Skewlab's page. */
  static site: string;

  readonly #box = document.createElement("div");
  readonly #nearScreen = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && void this.#load(), {
    rootMargin: "300px",
  });
  readonly #hostStyle = new MutationObserver(() => this.#sendTheme());
  #listening: AbortController | undefined;
  #frame: HTMLIFrameElement | undefined;
  #wantedHeight = FIRST_HEIGHT;
  /** Counts the loads, so that a slow one gives way to a later one. */
  #loads = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#box);
    this.#box.part.add("frame");
  }

  connectedCallback(): void {
    const { signal } = (this.#listening = new AbortController());
    addEventListener("message", (event) => this.#hear(event), { signal });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#sendTheme(), { signal });
    for (const root of [document.documentElement, document.body]) this.#hostStyle.observe(root, { attributes: true });
    // A host may fade from one theme to the other.
    addEventListener("transitionend", (event) => event.propertyName === "color" && this.#sendTheme(), { signal });
    this.#resize();
    this.#nearScreen.observe(this);
  }

  disconnectedCallback(): void {
    this.#listening?.abort();
    this.#hostStyle.disconnect();
    this.#nearScreen.disconnect();
    this.#loads++;
    this.#box.replaceChildren();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (!this.isConnected || before === after) return;
    if (name === "theme") this.#sendTheme();
    else if (name === "height") this.#resize();
    else this.#nearScreen.observe(this);
  }

  /** Makes a new frame each time, since sending an old one elsewhere would add to the host's history. */
  async #load(): Promise<void> {
    this.#nearScreen.disconnect();
    const load = ++this.#loads;
    const shown = await fragmentOf(this).then(
      (fragment) => this.#frameFor(fragment),
      (error: Error) => Object.assign(document.createElement("p"), { role: "alert", textContent: `Skewlab: ${error.message}.` }),
    );
    if (load !== this.#loads) return;
    this.#frame = shown instanceof HTMLIFrameElement ? shown : undefined;
    this.#wantedHeight = this.#frame ? FIRST_HEIGHT : 0;
    this.#box.replaceChildren(shown);
    this.#resize();
  }

  #frameFor(fragment: string): HTMLIFrameElement {
    const language = this.closest("[lang]")?.getAttribute("lang");
    const view = viewOf((key) => (key === "lang" ? language : this.getAttribute(key)));
    const frame = document.createElement("iframe");
    const sandbox = this.getAttribute("sandbox");
    if (sandbox !== null) frame.setAttribute("sandbox", `allow-scripts ${sandbox}`);
    frame.name = LENT_BY_HOST;
    frame.title = this.title || "Skewlab";
    frame.src = `${SkewlabPlayground.site}#${fragment}${viewSuffix({ ...view, theme: this.#theme() })}`;
    return frame;
  }

  /** The attribute's, or else the host's: dark where the text around the element is light. */
  #theme(): "light" | "dark" {
    const pixel = new OffscreenCanvas(1, 1).getContext("2d");
    if (pixel) pixel.fillStyle = getComputedStyle(this).color;
    pixel?.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = pixel?.getImageData(0, 0, 1, 1).data ?? [];
    return viewOf(() => this.getAttribute("theme")).theme ?? (red + green + blue > 3 * 128 ? "dark" : "light");
  }

  #sendTheme(): void {
    // A sandboxed frame has no origin to name, and a theme is no secret.
    this.#frame?.contentWindow?.postMessage({ skewlab: "theme", theme: this.#theme() } satisfies HostMessage, "*");
  }

  #hear({ source, data }: MessageEvent<Partial<FrameMessage> | null>): void {
    if (!source || source !== this.#frame?.contentWindow || data?.skewlab !== "height" || !Number.isFinite(data.pixels)) return;
    this.#wantedHeight = Math.min(Number(data.pixels), MOST_HEIGHT);
    this.#resize();
    // The host may have changed its theme while the page was starting.
    this.#sendTheme();
  }

  #resize(): void {
    const pixels = Number.parseInt(this.getAttribute("height") ?? "", 10) || this.#wantedHeight;
    this.#box.style.height = pixels > 0 ? `${pixels}px` : "";
  }
}
