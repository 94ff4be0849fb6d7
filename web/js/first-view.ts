// Downloads that the first view does not need wait for it, so that on a slow line they do not hold it up.

const QUIET_MILLIS = 2000;

/** Whether the board shows the text. */
export const isSettled = (page: ParentNode = document): boolean => page.querySelector('[aria-busy="false"]') !== null;

/** Resolves a moment after the first board has been drawn. */
export const afterFirstView = new Promise<void>((resolve) => {
  const watch = setInterval(() => {
    if (!isSettled()) return;
    clearInterval(watch);
    setTimeout(resolve, QUIET_MILLIS);
  }, 100);
});
