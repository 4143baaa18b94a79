import { signal } from "@preact/signals";

/** The files in the dialog "Use my own data", or null while it is closed. */
export const pendingFiles = signal<File[] | null>(null);

export const pastedCells = (text: string): File => new File([text], "Pasted cells");

export function setPendingFiles(files: File[] | null): void {
  pendingFiles.value = files;
}
