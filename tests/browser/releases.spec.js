// What users' browsers kept from earlier releases still opens.
import { readFile, readdir } from "node:fs/promises";

import { expect, test } from "./playground.js";

const RELEASES = new URL("../releases/", import.meta.url);

/** Fills the page's stores, from a file of the site so that none of its own code runs yet. */
async function restore(page, site, stores) {
  await page.goto(`${site}icon.svg`);
  await page.evaluate(async ({ sessionStorage: items = {}, indexedDB: shelves = [] }) => {
    for (const [key, value] of Object.entries(items)) sessionStorage.setItem(key, value);
    for (const { database, store, key, value } of shelves) {
      const opening = indexedDB.open(database);
      opening.onupgradeneeded = () => opening.result.createObjectStore(store).put(value, key);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }
  }, stores);
}

for (const release of await readdir(RELEASES)) {
  const read = (name) => readFile(new URL(`${release}/${name}`, RELEASES), "utf8");
  const fragment = async () => new URL(await read("link.txt")).hash;

  test(`a link of ${release} opens`, async ({ lab }) => {
    await lab.open(await fragment());
    await expect(lab.zone("us-east-1b").locator('[data-node="node-a"]')).toBeVisible();
    await expect(lab.pending).toHaveCount(1);
  });

  test(`a tab of ${release} gets its full text back on a reload`, async ({ lab, page, site }) => {
    await restore(page, site, { sessionStorage: JSON.parse(await read("draft.json")).sessionStorage });
    await lab.open(await fragment());
    expect(await lab.downloaded()).toBe(await read("scenario.yaml"));
  });

  test(`a shelved draft of ${release} opens on the next visit`, async ({ lab, page, site }) => {
    await restore(page, site, { indexedDB: JSON.parse(await read("draft.json")).indexedDB });
    await lab.open();
    expect(await lab.downloaded()).toBe(await read("scenario.yaml"));
  });
}
