import { signal } from "@preact/signals";

/** The files in the dialog "Use my own data", or null while it is closed. */
export const pendingFiles = signal<File[] | null>(null);

/** Whether the dialog opens on the roles of the table on screen. */
export const opensOnRoles = signal(false);

export const pastedCells = (text: string): File => new File([text], "Pasted cells");

export function setPendingFiles(files: File[] | null): void {
  opensOnRoles.value = false;
  pendingFiles.value = files;
}

export function changeRoles(): void {
  opensOnRoles.value = true;
  pendingFiles.value = [];
}
