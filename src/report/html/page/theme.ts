const KEY = "lineage-delta-theme";

/** A sandboxed frame, or a browser's settings, may forbid storage. The theme then lasts as long as the page. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function restoreTheme(): void {
  withStorage((storage) => (document.documentElement.style.colorScheme = storage.getItem(KEY) ?? ""));
}

export function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark =
    style.colorScheme === "" ? matchMedia("(prefers-color-scheme: dark)").matches : style.colorScheme === "dark";
  style.colorScheme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(KEY, style.colorScheme));
}
