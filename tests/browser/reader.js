// A lesson's reader, and a site on which a trainer has dropped lessons in.
import { expect, fixture, test as base } from "./playground.js";

export const LESSON = await fixture("lesson.yaml");

class Reader {
  constructor(lab) {
    this.lab = lab;
    this.pane = lab.page.locator(".pane-lesson");
    this.files = {
      "index.json": JSON.stringify({ version: 1, courses: [{ title: "Our team", lessons: ["ours/room.yaml", { file: "next.yaml", title: "The next" }] }] }),
      "ours/room.yaml": LESSON,
      "next.yaml": LESSON.replace("Room for two", "The next"),
    };
  }

  button = (name) => this.pane.getByRole("button", { name, exact: true });
  link = (name) => this.lab.page.getByRole("link", { name });

  async open() {
    await this.lab.open("#lesson=ours%2Froom");
    await expect(this.pane.getByRole("radio")).toHaveCount(2);
  }

  async runFirstStep() {
    await this.pane.getByRole("radio", { name: "It moves" }).check();
    await this.button("Run it").click();
    await expect(this.pane).toContainText("node-a is full.");
  }

  async reachChallenge() {
    await this.runFirstStep();
    await this.button("Continue").click();
    await this.button("Run it").click();
    await expect(this.pane).toContainText("A drain leaves its node cordoned.");
    await this.button("Continue").click();
    await expect(this.pane).toContainText("Goals met: 0 of 1");
  }
}

export const test = base.extend({
  reader: async ({ lab, context, site }, use) => {
    const reader = new Reader(lab);
    const folder = `${site}lessons/`;
    await context.route(`${folder}**`, (route) => route.fulfill({ body: reader.files[route.request().url().slice(folder.length)] }));
    await use(reader);
  },
});
