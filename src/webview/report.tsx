// The report as one HTML file: the panel's own sections, drawn out of sight and then frozen.
import { render } from 'preact';
import stylesheet from '../../media/panel.css';
import { describeRows, modelName } from '../report/summary';
import { Diagnostics } from './sections/diagnostics';
import type { SectionProps } from './sections/props';
import { Statistics } from './sections/statistics';
import { Summary } from './sections/summary';
import { Validation } from './sections/validation';

const PATIENCE_MS = 120_000;

function frozen(live: HTMLElement): HTMLElement {
  // A document without a window loads no image, which this page's own policy would forbid.
  const inert = document.implementation.createHTMLDocument();
  const copy = inert.importNode(live, true);
  const canvases = live.querySelectorAll('canvas');
  copy.querySelectorAll('canvas').forEach((canvas, i) => {
    canvas.parentElement!.replaceWith(
      Object.assign(inert.createElement('img'), { src: canvases[i].toDataURL(), alt: canvas.ariaLabel }),
    );
  });
  copy.querySelectorAll('button.keep').forEach((button) => button.replaceWith(button.textContent));
  copy.querySelectorAll('button, input, select').forEach((control) => control.remove());
  return copy;
}

/** The values of the theme's variables that the stylesheet uses. */
function themeRule(): string {
  const style = getComputedStyle(document.documentElement);
  const names = [...new Set(stylesheet.match(/--vscode-[\w-]+/g))].filter((name) => style.getPropertyValue(name));
  return `:root { ${names.map((name) => `${name}: ${style.getPropertyValue(name)};`).join(' ')} }`.replaceAll('<', '');
}

export async function reportHtml(given: SectionProps): Promise<string> {
  const props = { ...given, whole: true };
  const { state, result } = props;
  const stage = document.body.appendChild(
    Object.assign(document.createElement('div'), { className: 'offstage', inert: true }),
  );
  try {
    render(
      <main class="stack report">
        <header>
          <h1>{result.file}</h1>
          <p class="note">
            {modelName(result)} on {describeRows(result)}
          </p>
        </header>
        <div>
          <Summary {...props} />
        </div>
        <Statistics {...props} />
        {state.kind === 'fit' && <Diagnostics {...props} />}
        <Validation {...props} />
      </main>,
      stage,
    );
    const deadline = Date.now() + PATIENCE_MS;
    do await new Promise((resolve) => setTimeout(resolve, 100));
    while (stage.querySelector('[aria-busy=true]') && Date.now() < deadline);

    const title = Object.assign(document.createElement('title'), { textContent: `${result.file}: Fit Regression` });
    return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${title.outerHTML}
<style>${themeRule()}\n${stylesheet}</style>
</head>
<body data-vscode-theme-kind="${document.body.dataset.vscodeThemeKind}">${frozen(stage).innerHTML}</body>
</html>
`;
  } finally {
    render(null, stage);
    stage.remove();
  }
}
