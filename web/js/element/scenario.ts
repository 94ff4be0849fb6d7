// From what an element holds or names to the fragment of a link.

/** Browsers refuse addresses of about twice this length. */
const LONGEST_LINK = 1_000_000;

function read(blob: Blob, method: "readAsText" | "readAsDataURL"): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}

/** Without the indentation that it shares with the HTML around it. */
function dedent(text: string): string {
  const margins = text.match(/^[ \t]*(?=\S)/gm) ?? [];
  const margin = margins.reduce((least, { length }) => Math.min(least, length), text.length);
  return `${text.replace(new RegExp(`^[ \\t]{0,${margin}}`, "gm"), "").replace(/^\s*\n/, "").trimEnd()}\n`;
}

async function download(src: string): Promise<string> {
  const response = await fetch(src).catch(() => undefined);
  if (!response?.ok) throw new Error(`${src} could not be loaded${response ? ` (${response.status})` : ""}`);
  // Many sites answer every unknown address with a page.
  if (response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`${src} is a web page, not a scenario`);
  return read(await response.blob(), "readAsText");
}

async function link(text: string): Promise<string> {
  const packed = new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw")));
  const base64 = (await read(await packed.blob(), "readAsDataURL")).replace(/^.*,|=+$/g, "");
  if (base64.length > LONGEST_LINK) throw new Error("the scenario is over the limit of 1 MB, compressed");
  return `v1.${base64.replaceAll("+", "-").replaceAll("/", "_")}`;
}

/** Empty if the element names nothing, which opens the example. */
export async function fragmentOf(element: HTMLElement): Promise<string> {
  const [lesson, src, linked] = ["lesson", "src", "link"].map((name) => element.getAttribute(name));
  if (linked) return linked.trim().replace(/^.*#/, "").replace(/&(?!sum=)[^&]*/g, "");
  if (lesson) return `lesson=${encodeURIComponent(lesson)}`;
  if (src) return link(await download(src));
  const inline = (element.querySelector("script, code, pre") ?? element).textContent ?? "";
  return inline.trim() && link(dedent(inline));
}
