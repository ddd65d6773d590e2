// Files to and from the table.
import { explain, getFile } from "../../shared/api";

import type { FilePath } from "../../shared/routes";

const MOST_BYTES = 200_000_000;

function encoded(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () =>
      reject(new Error(`${file.name} could not be read. If it is a folder, drop its files.`));
    reader.readAsDataURL(file);
  });
}

export async function packed(files: File[]): Promise<Record<string, string>> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
    throw new Error("That is larger than the limit of 200 MB.");
  const named = new Map<string, string>();
  for (const file of files)
    named.set(named.has(file.name) ? `${named.size + 1} ${file.name}` : file.name, await encoded(file));
  return Object.fromEntries(named);
}

export function saveAs(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves a file from the table, and says how it went. A plain link could not send the key. */
export async function download(path: FilePath): Promise<{ text: string; fine: boolean }> {
  try {
    const response = await getFile(path);
    const name = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
    saveAs(name, await response.blob());
    const warnings = decodeURIComponent(response.headers.get("Coreclue-Warnings") ?? "");
    return { text: `Saved ${name}. ${warnings}`, fine: !warnings };
  } catch (error) {
    return { text: explain(error), fine: false };
  }
}
