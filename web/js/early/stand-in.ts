// What the reader sees until the engine has come: a picture of the very screen if the build drew one, or else its title.
import type { Picture } from "../built";
import type { Editor } from "../editor";
import { isEngineIdle } from "../engine";
import { isSettled } from "../first-view";
import { forecast, type Forecast } from "./forecast";
import { Keeper } from "./keeper";
import { drawPicture } from "./picture";
import { sayNotCarriedOut, Status, titleCard } from "./status";
import { readingState, redo, until } from "./takeover";
import { Typing } from "./typing";

/** The live page is drawn in this. Behind a picture it is off the document, so that nothing is ever there twice. */
const live = document.createElement("div");
export const stage = (): HTMLElement => live;

/** It is `index.html`'s, and at first holds that file's notice. */
export const holder = document.querySelector(".stand-in") as HTMLElement;

interface Shown {
  status: Status;
  pictured?: { picture: Picture; keeper: Keeper; typing: Typing };
}

let shown: Shown | undefined;
/** Counts the addresses, so that a slow forecast gives way to a later one. */
let addresses = 0;
let hasPageStarted = false;
let fault: string | undefined;

export const showsPicture = (): boolean => shown?.pictured !== undefined;

function show({ title, picture, place }: Forecast): Shown {
  const status = new Status();
  document.title = picture?.title ?? (title ? `${title} · Skewlab` : "Skewlab");
  holder.replaceChildren(...(picture ? [drawPicture(picture), status.element] : [titleCard(title, status)]));
  if (fault) status.fail(fault);
  if (!picture) return { status };
  if (place) holder.querySelector(".lesson-course")?.lastChild?.replaceWith(place);
  const keeper = new Keeper(holder, (words) => status.say(words));
  return { status, pictured: { picture, keeper, typing: new Typing(holder, picture.text ?? "", () => keeper.outdate()) } };
}

/** What was done to a picture goes with it. */
function clear(): void {
  shown?.status.stop();
  shown?.pictured?.keeper.stop();
  shown = undefined;
  holder.replaceChildren();
}

async function followAddress(): Promise<void> {
  const address = ++addresses;
  if (shown) clear();
  if (hasPageStarted) return;
  const coming = await forecast();
  if (address === addresses && !hasPageStarted) shown = show(coming);
}

/** Resolves once the first address has its stand-in. A link on a picture leads to the next picture. */
export function showStandIn(): Promise<void> {
  addEventListener("hashchange", () => void followAddress());
  return followAddress();
}

export function showFault(words: string): void {
  fault = words;
  if (shown) shown.status.fail(words);
  else shown = show({});
}

function swap(): void {
  clear();
  holder.replaceWith(live);
  // Whatever measures the page has had nothing to measure.
  dispatchEvent(new Event("resize"));
}

async function replacePicture({ picture, keeper, typing }: NonNullable<Shown["pictured"]>, editor: Editor): Promise<void> {
  const hasLeft = (): boolean => !shown;
  // Another tab may have stored a draft since the picture was chosen, or the server got another lesson.
  const hasOtherText = (): boolean => picture.text !== undefined && editor.length() > 0 && editor.text() !== picture.text;
  const isOther = (): boolean => hasLeft() || hasOtherText() || live.querySelector(".alert") !== null;
  await until(() => isOther() || isSettled(live));
  // The picture also has what follows a board, such as the number of its findings.
  await until(() => isOther() || isEngineIdle() || keeper.deeds.length > 0 || typing.isChanged);
  // So that no keystroke falls between the two editors.
  if (typing.hasFocus) await import("../code-editor").catch(() => undefined);
  await until(() => isOther() || !keeper.isPressed);
  if (isOther()) {
    if (!hasLeft() && (keeper.deeds.length > 0 || typing.isChanged)) sayNotCarriedOut();
    return swap();
  }
  const restore = readingState(holder);
  typing.handOver(editor);
  swap();
  restore(live);
  await redo(keeper.deeds, live);
}

/** The live page calls this as it starts. */
export function takeOver(editor: Editor): void {
  hasPageStarted = true;
  // For the build, which notes what text each picture is of.
  Object.assign(live, { scenarioText: () => editor.text() });
  if (shown?.pictured) void replacePicture(shown.pictured, editor);
  else swap();
}
