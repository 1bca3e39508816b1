// The light or dark theme. It follows the system's setting until the reader chooses one.
import { iconButton, setIcon } from './icons.js';

const storageKey = 'arena-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

/** @type {string | null} */
let chosen = null;
try {
  chosen = localStorage.getItem(storageKey);
} catch {
  // A browser may refuse storage, and the choice then lasts as long as the page.
}

function applyTheme() {
  root.dataset.theme = chosen ?? (systemIsDark.matches ? 'dark' : 'light');
  document.dispatchEvent(new Event('themechange'));
}

function switchTheme() {
  chosen = root.dataset.theme === 'dark' ? 'light' : 'dark';
  applyTheme();
  try {
    localStorage.setItem(storageKey, chosen);
  } catch {
    // Without storage, the choice is not kept.
  }
}

systemIsDark.addEventListener('change', applyTheme);
applyTheme();

/** Returns a button that switches the theme. After each change, the document gets the event `themechange`. */
export function themeSwitch() {
  const button = iconButton('moon', '', switchTheme);
  const label = () => {
    if (root.dataset.theme === 'dark') setIcon(button, 'sun', 'Switch to light');
    else setIcon(button, 'moon', 'Switch to dark');
  };
  document.addEventListener('themechange', label);
  label();
  return button;
}
