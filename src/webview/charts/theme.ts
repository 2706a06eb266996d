import { useEffect, useState } from 'preact/hooks';

export interface Theme {
  text: string;
  muted: string;
  grid: string;
  background: string;
  font: string;
  series: string[];
}

/** The stylesheet picks the colours for each kind of theme. A canvas cannot use its variables, so read them. */
function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const read = (name: string): string => style.getPropertyValue(name).trim();
  return {
    text: read('--vscode-foreground'),
    muted: read('--chart-muted'),
    grid: read('--chart-grid'),
    background: read('--vscode-editor-background'),
    font: style.fontFamily,
    series: read('--chart-series').split(/\s+/),
  };
}

export function useTheme(): Theme {
  const [theme, setTheme] = useState(readTheme);
  useEffect(() => {
    const observer = new MutationObserver(() => setTheme(readTheme()));
    observer.observe(document.body, { attributes: true });
    return () => observer.disconnect();
  }, []);
  return theme;
}
