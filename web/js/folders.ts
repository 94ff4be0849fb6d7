// Reads a folder or an archive, and of its files only those that can bear on what is deployed.
import { unzipSync } from "fflate";
import ignore from "ignore";
import { unpackTar } from "modern-tar";

import { format } from "./host";

export interface Folder {
  name: string;
  /** From the folder, with a text for each. That of an archive is base64. */
  paths: string[];
  texts: string[];
}

/** Files by their paths. */
type Listing = Map<string, Blob>;

const MOST_FILES = 100_000;
const NEVER_ENTERED = /(^|\/)(\.git|node_modules|\.terraform|__MACOSX)(\/|$)/;
const ARCHIVE = /\.(tgz|tar\.gz|tar|zip)$/;
const MANIFEST = /(\.(ya?ml|json|tf)|(^|\/)Kustomization)$/i;
const NAMES_OTHERS = /(^|\/)(kustomization\.ya?ml|Kustomization)$|\.tf$/;
const OF_NO_USE = /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml|README\.md|CHANGELOG\.md|\._[^/]*)$/;

/** With its last slash, unless it is the top one. */
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const nameOf = (path: string): string => path.slice(folderOf(path).length);
const foldersAbove = (path: string): string[] => ["", ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];

/** Counts the bytes that are unpacked, or read. */
class Budget {
  #spent = 0;

  constructor(private readonly limit: number) {}

  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.#spent > this.limit) throw new Error(format("page-text-limit", { limit: this.limit / 2 ** 20 }));
  }
}

function add(listing: Listing, path: string, content: Blob): void {
  const parts = path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  if (parts.includes("..")) throw new Error(format("repository-path-leaves", { path }));
  if (!NEVER_ENTERED.test(path)) listing.set(parts.join("/"), content);
  if (listing.size > MOST_FILES) throw new Error(format("repository-file-limit", { limit: MOST_FILES }));
}

async function walk(entry: FileSystemEntry, listing: Listing): Promise<void> {
  if (entry.isFile) {
    // A symbolic link that leads nowhere is listed, and cannot be opened.
    const file = await new Promise<File | undefined>((resolve) => (entry as FileSystemFileEntry).file(resolve, () => resolve(undefined)));
    if (file) add(listing, entry.fullPath, file);
  } else if (!NEVER_ENTERED.test(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await next(); batch.length > 0; batch = await next()) await Promise.all(batch.map((inner) => walk(inner, listing)));
  }
}

async function entriesOf(name: string, archive: Blob, budget: Budget): Promise<[string, Uint8Array][]> {
  if (name.endsWith(".zip")) {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      budget.spend(originalSize);
      return !name.endsWith("/");
    };
    return Object.entries(unzipSync(new Uint8Array(await archive.arrayBuffer()), { filter }));
  }
  const chunks: BlobPart[] = [];
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    budget.spend(chunk.length);
    chunks.push(chunk);
  };
  const stream = name.endsWith(".tar") ? archive.stream() : archive.stream().pipeThrough(new DecompressionStream("gzip"));
  await stream.pipeTo(new WritableStream({ write }));
  const entries = await unpackTar(await new Blob(chunks).arrayBuffer());
  return entries.filter(({ header }) => header.type === "file").map(({ header, data }) => [header.name, data ?? new Uint8Array()]);
}

/** The files without the one folder that they all lie in, and the name of that. */
function withoutTop(listing: Listing): [Listing, string | undefined] {
  const top = foldersAbove([...listing.keys()][0] ?? "")[1];
  if (!top || [...listing.keys()].some((path) => !path.startsWith(top))) return [listing, undefined];
  return [new Map([...listing].map(([path, content]) => [path.slice(top.length), content])), top.slice(0, -1)];
}

/** Puts in an archive's place a folder of its name. */
async function unpack(listing: Listing, path: string, budget: Budget): Promise<void> {
  const inside: Listing = new Map();
  const entries = await entriesOf(path, listing.get(path) ?? new Blob(), budget).catch((error: Error) => {
    throw new Error(format("page-unreadable", { name: path, fault: error.message }));
  });
  for (const [name, bytes] of entries) add(inside, name, new Blob([bytes as BlobPart]));
  listing.delete(path);
  for (const [name, content] of withoutTop(inside)[0]) add(listing, `${path.replace(ARCHIVE, "")}/${name}`, content);
}

/** Whether a path is hidden, or in a `.gitignore` above it. The nearest one that speaks of it decides. */
async function ignoredIn(listing: Listing): Promise<(path: string) => boolean> {
  const files = [...listing].filter(([path]) => nameOf(path) === ".gitignore");
  const rules = new Map(await Promise.all(files.map(async ([path, file]) => [folderOf(path), ignore().add(await file.text())] as const)));
  return (path) => {
    const verdicts = foldersAbove(path).map((folder) => rules.get(folder)?.test(path.slice(folder.length)));
    return /(^|\/)\./.test(path) || Boolean(verdicts.filter((verdict) => verdict?.ignored || verdict?.unignored).pop()?.ignored);
  };
}

/** Nothing if it is no text. */
export async function textOf(path: string, file: Blob): Promise<string | undefined> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (ARCHIVE.test(path)) return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n");
}

/** All the files, with those of each archive that was itself chosen. */
export async function listFiles(chosen: (FileSystemEntry | File)[], limit: number, unpacked = new Budget(4 * limit)): Promise<Listing> {
  const all: Listing = new Map();
  for (const each of chosen) {
    if (each instanceof File) add(all, each.webkitRelativePath || each.name, each);
    else await walk(each, all);
  }
  for (const path of [...all.keys()].filter((path) => !path.includes("/") && ARCHIVE.test(path))) await unpack(all, path, unpacked);
  return all;
}

/** `limit` is in bytes of text. An archive may hold four times that, as much of it is of no use. */
export async function readFolder(chosen: (FileSystemEntry | File)[], limit: number): Promise<Folder> {
  const [unpacked, read] = [new Budget(4 * limit), new Budget(limit)];
  const [listing, name = "files"] = withoutTop(await listFiles(chosen, limit, unpacked));

  // A chart is taken whole, though its subcharts are often ignored.
  const isIgnored = await ignoredIn(listing);
  const charts = new Set([...listing.keys()].filter((path) => nameOf(path) === "Chart.yaml" && !isIgnored(path)).map(folderOf));
  const isInChart = (path: string): boolean => foldersAbove(path).some((folder) => charts.has(folder));
  // The iterator also gives what is added meanwhile.
  for (const path of listing.keys()) {
    if (/(^|\/)charts\/[^/]*\.tgz$/.test(path) && isInChart(path)) await unpack(listing, path, unpacked);
  }

  const texts = new Map<string, string>();
  const take = async (isWanted: (path: string) => boolean): Promise<void> => {
    const wanted = [...listing].filter(([path]) => !texts.has(path) && isWanted(path));
    wanted.forEach(([, file]) => read.spend(file.size));
    for (const [path, text] of await Promise.all(wanted.map(async ([path, file]) => [path, await textOf(path, file)] as const))) {
      if (text !== undefined) texts.set(path, text);
    }
  };
  await take((path) => {
    if (OF_NO_USE.test(path)) return false;
    if (isInChart(path)) return !/(^|\/)\.(?!helmignore$)/.test(path) && (!isIgnored(path) || /(^|\/)charts\//.test(path));
    // Terraform reads its variables, which are often ignored too.
    return path.endsWith(".tfvars") || (MANIFEST.test(path) && !isIgnored(path));
  });
  const naming = [...texts].filter(([path]) => NAMES_OTHERS.test(path));
  const named = new Set(naming.flatMap(([, text]) => text.match(/[\w.@+-]+/g) ?? []));
  await take((path) => named.has(nameOf(path)));
  return { name, paths: [...texts.keys()], texts: [...texts.values()] };
}
