// Keeps the reader's place in a lesson while the page is drawn again in another language.

/** The lesson's paragraphs, questions and results. Every language has the same ones, in the same order. */
const blocks = (): Element[] => [...document.querySelectorAll(".lesson > :not(.lesson-part), .lesson-part > *")];

const scroller = (): Element | null => document.querySelector(".lesson");

/** Call it just before the change. The block at the top is at the top again in the next frame. */
export function keepReadingPlace(): void {
  const edge = scroller()?.getBoundingClientRect().top ?? 0;
  const index = blocks().findIndex((block) => block.getBoundingClientRect().bottom > edge);
  const before = blocks()[index]?.getBoundingClientRect();
  if (!before) return;
  const shareRead = (edge - before.top) / before.height;
  requestAnimationFrame(() => {
    const after = blocks()[index]?.getBoundingClientRect();
    if (after) scroller()?.scrollBy({ top: after.top + shareRead * after.height - edge, behavior: "instant" });
  });
}
