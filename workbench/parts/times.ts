import type { SavedFile } from "../storage.ts";

/** With the date, unless it is today's. */
export function timeOf(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: "short",
  });
}

export function fileNote(file?: SavedFile): string {
  if (!file) return "Not saved to a file";
  return `${file.isCurrent ? "Saved to a file" : "Changed since it was saved to a file"}, ${timeOf(file.time)}`;
}
