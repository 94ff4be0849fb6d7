// Shows Markdown, and fetches the library for it only then.

let library: typeof import("./markdown") | undefined;

/** Never rejects: without the library, text is shown as it was written. */
export async function loadMarkdown(): Promise<void> {
  library ??= await import("./markdown").catch(() => undefined);
}

export function showMarkdown(element: HTMLElement, text: string, inline: boolean): void {
  if (library) return library.fill(element, text, inline);
  element.textContent = text;
  void loadMarkdown().then(() => library?.fill(element, text, inline));
}
