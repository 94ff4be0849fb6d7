// Tells a folder or an archive from loose files. Only the former need `folders.ts`, which loads on demand.
import type { Folder } from "./folders";

const IS_PART_OF_ONE = /^(Chart\.yaml|kustomization\.ya?ml|Kustomization)$|\.(tgz|tar\.gz|tar|zip)$/;

/** What was dropped or picked, unless that is only loose files. Both are emptied once their event is over. */
export function folderIn(chosen: DataTransfer | FileList, limit: number): Promise<Folder> | undefined {
  const isDrop = chosen instanceof DataTransfer;
  const files = [...(isDrop ? chosen.files : chosen)];
  const entries = isDrop ? [...chosen.items].flatMap((item) => item.webkitGetAsEntry() ?? []) : [];
  const hasFolder = entries.some((entry) => entry.isDirectory);
  if (!hasFolder && !files.some((file) => file.webkitRelativePath || IS_PART_OF_ONE.test(file.name))) return undefined;
  return import("./folders").then(({ readFolder }) => readFolder(hasFolder ? entries : files, limit));
}
