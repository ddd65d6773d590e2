// What this browser remembers. If local storage is switched off, the screens work until the page is closed.
export function recall(name: string): string {
  try {
    return localStorage.getItem(`coreclue:${name}`) ?? "";
  } catch {
    return "";
  }
}

export function store(name: string, value: string): void {
  try {
    localStorage.setItem(`coreclue:${name}`, value);
  } catch {}
}

export function applyTheme(theme = recall("theme") || "dark"): void {
  document.documentElement.dataset.theme = theme;
}

export function switchTheme(): void {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  store("theme", theme);
  applyTheme(theme);
}
