// Colours for light and dark mode.
import { createContext, useContext } from 'react';

export const light = {
  backdrop: '#e4e8f1',
  page: '#f6f7fb',
  card: '#ffffff',
  line: '#d8dde9',
  text: '#171c2b',
  muted: '#5b6478',
  accent: '#3b4fd8',
  onAccent: '#ffffff',
  accentSoft: '#e3e7fd',
  danger: '#b4232f',
  dangerSoft: '#fde8ea',
};

export type Theme = typeof light;

export const dark: Theme = {
  backdrop: '#080a11',
  page: '#11141f',
  card: '#1b2030',
  line: '#323a52',
  text: '#eef1f8',
  muted: '#9ba5bd',
  accent: '#94a2ff',
  onAccent: '#11141f',
  accentSoft: '#262d52',
  danger: '#ff9aa2',
  dangerSoft: '#41202a',
};

export const ThemeContext = createContext(light);

export function useTheme(): Theme {
  return useContext(ThemeContext);
}
