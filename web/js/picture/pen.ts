// Shapes and text in an SVG document.
//
// It is built as a DOM and then serialized, so that names stay text. Slide programs know little CSS, so it has only
// attributes, hexadecimal colours, and text that was cut to length here.

const SVG = "http://www.w3.org/2000/svg";
const FONT = "Inter, Helvetica, Arial, sans-serif";
/** The viewer may lack the font that the text was measured in. */
const SLACK = 1.04;
/** XML has no way to write control characters. */
const UNWRITABLE = /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

export type Theme = "light" | "dark";
type Attributes = Record<string, string | number | undefined>;

export interface Box {
  x: number;
  y: number;
  width: number;
}

/** A colour of `tokens.css`, by its variable's name. The `tint` ones need a workload's colour. */
export type Ink = string | [token: string, colour: number];

export interface Type {
  size?: number;
  bold?: boolean;
  ink?: Ink;
  anchor?: "middle" | "end";
  struck?: boolean;
}

export interface Paint {
  fill?: Ink;
  line?: Ink;
  dashed?: boolean;
  radius?: number;
  opacity?: number;
}

export class Pen {
  readonly #root = document.createElementNS(SVG, "svg");
  readonly #ruler = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  readonly #colours = new Map<string, string>();

  constructor(
    private readonly theme: Theme,
    private readonly hue: (colour: number) => string,
  ) {}

  /** Asks the page's own style sheet, so that the picture and the board never differ. */
  #hex(ink: Ink | undefined): string {
    if (ink === undefined) return "none";
    const [token, hue] = typeof ink === "string" ? [ink, "0"] : [ink[0], this.hue(ink[1])];
    const known = this.#colours.get(token + hue);
    if (known) return known;
    const probe = document.body.appendChild(Object.assign(document.createElement("i"), { className: "tinted" }));
    probe.style.cssText = `--hue: ${hue}; color-scheme: ${this.theme}; color: var(--${token}); forced-color-adjust: none`;
    this.#ruler.fillStyle = getComputedStyle(probe).color;
    probe.remove();
    this.#ruler.fillRect(0, 0, 1, 1);
    const channels = [...this.#ruler.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    const hex = `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
    this.#colours.set(token + hue, hex);
    return hex;
  }

  #set(element: SVGElement, attributes: Attributes): SVGElement {
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== undefined) element.setAttribute(name, typeof value === "number" ? String(Number(value.toFixed(1))) : value);
    }
    return element;
  }

  #add(name: string, attributes: Attributes, text = ""): SVGElement {
    const element = this.#set(document.createElementNS(SVG, name), attributes);
    element.textContent = text.replace(UNWRITABLE, " ");
    return this.#root.appendChild(element);
  }

  #paint({ fill, line, dashed, opacity }: Paint): Attributes {
    return { fill: this.#hex(fill), stroke: line && this.#hex(line), "stroke-dasharray": dashed ? "4 3" : undefined, opacity };
  }

  /** Returns what sets its height later, for a box that lies behind contents yet to be drawn. */
  rect({ x, y, width }: Box, height: number, paint: Paint): (height: number) => void {
    const rect = this.#add("rect", { x, y, width, height, rx: paint.radius, ...this.#paint(paint) });
    return (height) => void this.#set(rect, { height });
  }

  path(d: string, paint: Paint): void {
    this.#add("path", { d, "stroke-width": 1.3, "stroke-linecap": "round", ...this.#paint(paint) });
  }

  measure(text: string, { size = 12, bold }: Type = {}): number {
    this.#ruler.font = `${bold ? 600 : 400} ${size}px ${FONT}`;
    return this.#ruler.measureText(text).width * SLACK;
  }

  /** Gives up the middle, since the end of a name is what tells it from its siblings. */
  #fit(text: string, width: number, type: Type): string {
    const whole = this.measure(text, type);
    if (whole <= width + 0.5) return text;
    const letters = [...text];
    for (let kept = Math.ceil((letters.length * width) / whole); kept > 1; kept--) {
      const end = Math.floor(kept / 2);
      const cut = `${letters.slice(0, kept - end).join("")}…${letters.slice(-end).join("")}`;
      if (this.measure(cut, type) <= width) return cut;
    }
    return "…";
  }

  /** One line, whose middle is at `y`. Returns its width. */
  text({ x, y, width }: Box, text: string, type: Type = {}): number {
    const { size = 12, bold, ink = "text", anchor, struck } = type;
    const fitted = this.#fit(text, width, type);
    const attributes = {
      x: x + (anchor ? { middle: width / 2, end: width }[anchor] : 0),
      y: y + size * 0.35,
      fill: this.#hex(ink),
      "font-size": size,
      "font-weight": bold ? 600 : undefined,
      "text-anchor": anchor,
      "text-decoration": struck ? "line-through" : undefined,
    };
    this.#add("text", attributes, fitted);
    return this.measure(fitted, type);
  }

  finish(title: string, width: number, height: number): string {
    this.#root.prepend(this.#add("title", {}, title));
    this.#set(this.#root, { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "font-family": FONT });
    return `${new XMLSerializer().serializeToString(this.#root)}\n`;
  }
}
