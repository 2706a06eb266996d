import {
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { act } from '../host';
import { datasetsOf, marksPlugin, optionsOf, type Dot, type Picture } from './config';
import { useTheme, type Theme } from './theme';

Chart.register(ScatterController, LineElement, PointElement, LinearScale, LogarithmicScale, Filler, Legend, Tooltip);
Chart.defaults.font.size = 11;
Chart.defaults.locale = 'en-US';

const LETTERS_PER_LINE = 44;

interface Props extends Picture {
  title: string;
  /** What the chart shows, for someone who cannot see it. */
  alt: string;
  /** How to read it. */
  note?: string;
  height?: number;
  /** Controls beside the title. */
  children?: ComponentChildren;
}

/** The chart under its title, on the theme's background. */
function asPng(canvas: HTMLCanvasElement, title: string, theme: Theme): string {
  const scale = canvas.width / canvas.clientWidth;
  const copy = Object.assign(document.createElement('canvas'), {
    width: canvas.width + 24 * scale,
    height: canvas.height + 44 * scale,
  });
  const context = copy.getContext('2d')!;
  context.fillStyle = theme.background;
  context.fillRect(0, 0, copy.width, copy.height);
  context.drawImage(canvas, 12 * scale, 34 * scale);
  context.fillStyle = theme.text;
  context.font = `600 ${13 * scale}px ${theme.font}`;
  context.fillText(title, 12 * scale, 22 * scale);
  return copy.toDataURL('image/png').split(',')[1];
}

/** In pixels. Long names take a line each, which must not squeeze the plot. */
function roomForLegend({ series }: Picture): number {
  const letters = series.reduce(
    (sum, { label }) => sum + (label ? Math.min(label.length + 6, LETTERS_PER_LINE) : 0),
    0,
  );
  return 22 * Math.max(0, Math.ceil(letters / LETTERS_PER_LINE) - 2);
}

export function Plot({ title, alt, note, height = 240, children, ...picture }: Props): VNode {
  const theme = useTheme();
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<'scatter', Dot[]> | undefined>(undefined);
  const shown = useRef({ picture, theme });
  shown.current = { picture, theme };
  const drawn = useRef('');

  useLayoutEffect(() => {
    // Most renders are about something else, and a chart of thousands of dots is slow to lay out.
    const signature = JSON.stringify(shown.current);
    if (signature === drawn.current) return;
    drawn.current = signature;
    Chart.defaults.font.family = theme.font;
    const [data, options] = [{ datasets: datasetsOf(picture, theme) }, optionsOf(picture, theme)];
    if (chart.current) Object.assign(chart.current, { data, options }).update('none');
    else
      chart.current = new Chart(canvas.current!, {
        type: 'scatter',
        data,
        options,
        plugins: [marksPlugin(() => shown.current)],
      });
  });
  useLayoutEffect(() => () => chart.current?.destroy(), []);

  return (
    <figure class="plot">
      <div class="heading">
        <h2>{title}</h2>
        <div class="tools">
          {children}
          <button
            class="quiet"
            aria-label={`Save ${title} as PNG`}
            title="Save as PNG"
            onClick={() => act({ name: 'saveChart', title, base64: asPng(canvas.current!, title, theme) })}
          >
            PNG
          </button>
        </div>
      </div>
      <div class="canvas" style={{ height: `${height + roomForLegend(picture)}px` }}>
        <canvas ref={canvas} role="img" aria-label={`${title}. ${alt}`} />
      </div>
      {note && <figcaption class="note">{note}</figcaption>}
    </figure>
  );
}
