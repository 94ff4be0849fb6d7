// What the address is going to open, as far as can be told without the engine. It follows `app/documents.rs` and
// `app/lessons.rs`. A picture is offered only if it is of that very thing, and anything in doubt gets its title alone.
import { COURSE_PAGE, FIRST_SCREEN, lessonScreen, type Picture } from "../built";
import { readCourses } from "../courses";
import { Drafts } from "../drafts";
import { readText } from "../files";
import { fingerprintOf } from "../fingerprint";
import { format, language } from "../i18n";
import { fragment, framed } from "../options";
import { savedAttempt } from "../progress";
import { loadPicture } from "./picture";

export interface Forecast {
  title?: string;
  picture?: Picture;
  /** For a lesson: where it stands in its course today. */
  place?: string;
}

/** The parts of an address that leave the picture as it is, or that the style sheet applies. */
const HARMLESS = /^((lesson|panes|readonly|theme|lang|sum)(=|$)|v1\.|course$|step=0$|$)/;
/** What may be stored with the course page still as a newcomer sees it. */
const NOT_PROGRESS = /^skewlab\.(language|theme|panes|name)\./;

const pictureOf = async (screen: string): Promise<Picture | undefined> =>
  location.hash.slice(1).split("&").every((part) => HARMLESS.test(part)) ? loadPicture(screen) : undefined;

function hasProgress(): boolean {
  try {
    return !framed && Object.keys(localStorage).some((key) => key.startsWith("skewlab.") && !NOT_PROGRESS.test(key));
  } catch {
    return false;
  }
}

async function ofCourse(): Promise<Forecast> {
  const title = format("course-lessons");
  if (hasProgress()) return { title };
  const [picture, index] = await Promise.all([pictureOf(COURSE_PAGE), readText("lessons/index.json")]);
  return picture?.source === fingerprintOf(index) ? { picture } : { title };
}

async function ofLesson(id: string): Promise<Forecast> {
  const [picture, courses] = await Promise.all([pictureOf(lessonScreen(id)), readCourses()]);
  const course = courses.find(({ lessons }) => lessons.some((listed) => listed.id === id));
  const listed = course?.lessons.find((listed) => listed.id === id);
  if (!picture || !course || !listed) return { title: listed?.title };
  const source = await listed.read();
  if (picture.source !== fingerprintOf(source) || savedAttempt(source)) return { title: listed.title };
  const [number, count] = [course.lessons.indexOf(listed) + 1, course.lessons.length];
  return { picture, place: format("lesson-place", { course: course.title ?? "", number, count }) };
}

async function ofText(link: string): Promise<Forecast> {
  const drafts = new Drafts();
  const own = await drafts.resume(link);
  if (own !== undefined) {
    // A reload of the first screen has that screen's link in its address.
    const picture = await pictureOf(FIRST_SCREEN);
    if (picture?.text === own) return { picture };
    return { title: (await import("./titles")).titleOfText(own, language()) };
  }
  if (link.startsWith("v1.")) return { title: await (await import("./titles")).titleOfLink(link, language()) };
  if (link) return {};
  const [picture, [latest]] = await Promise.all([pictureOf(FIRST_SCREEN), drafts.others()]);
  return latest ? { title: latest.title } : { picture };
}

async function ofAddress(): Promise<Forecast> {
  const [route = ""] = fragment().split("&");
  if (route === "course") return ofCourse();
  return route.startsWith("lesson=") ? ofLesson(decodeURIComponent(route.slice("lesson=".length))) : ofText(fragment());
}

/** Whatever is wrong with the address or its files, the live page will say. */
export const forecast = (): Promise<Forecast> => ofAddress().catch(() => ({}));
