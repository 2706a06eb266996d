// Every chart here is lines and dots on two numeric axes. This turns such a description into Chart.js's.
import type { ChartDataset, ChartOptions, Plugin, Scale } from 'chart.js';
import { ticks } from 'd3-array';
import { formatCount, formatNumber, formatShort, shortenApart } from '../../report/format';
import type { Theme } from './theme';

export interface Dot {
  x: number;
  /** Null breaks a line. */
  y: number | null;
  tip?: string;
  pick?: () => void;
}

export interface Series {
  /** Shown in the legend. */
  label?: string;
  dots: Dot[];
  /** An index into the palette. */
  color: number | 'muted' | 'text';
  /** The width of the line. Without it there are only dots. */
  line?: number;
  dash?: number[];
  radius?: number;
  shape?: number;
  opacity?: number;
  /** Drawn over the others. Otherwise an earlier series covers a later one. */
  front?: boolean;
  /** Fills the space up to the next series. */
  band?: boolean;
}

export interface Axis {
  title: string;
  log?: boolean;
  /** Whole numbers from 0. A logarithmic axis then shows 0 too. */
  counts?: boolean;
  min?: number;
  max?: number;
  /** One name for each whole number from 0. */
  names?: string[];
  reverse?: boolean;
}

/** A dashed line across the chart. */
export interface Mark {
  x?: number;
  y?: number;
  label?: string;
}

export interface Picture {
  x: Axis;
  y: Axis;
  series: Series[];
  marks?: Mark[];
}

// Colour is never the only difference between two series.
const SHAPES = ['circle', 'triangle', 'rect', 'rectRot', 'star', 'crossRot'] as const;
export const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3]];

/** Chart.js gives an axis at most half of the chart, which in the narrowest column holds this many letters. */
const LONGEST_NAME = 22;

const shiftOf = (axis: Axis): number => Number(Boolean(axis.log && axis.counts));

function powersOfTen({ min, max }: Scale, shift: number): number[] {
  const [low, high] = [Math.floor(Math.log10(Math.max(min - shift, shift || min))), Math.ceil(Math.log10(max))];
  const every = Math.ceil((high - low) / 7) || 1;
  const powers = Array.from({ length: Math.floor((high - low) / every) + 1 }, (_, i) => 10 ** (low + i * every));
  const values = high - low <= 2 ? powers.flatMap((power) => [power, 2 * power, 5 * power]) : powers;
  return [...(shift ? [0] : []), ...values]
    .map((value) => value + shift)
    .filter((value) => value >= min && value <= max);
}

function scaleOf(axis: Axis, theme: Theme): object {
  const { title, log, counts, min, max, names, reverse } = axis;
  const shift = shiftOf(axis);
  const shortNames = names && shortenApart(names, LONGEST_NAME);
  const label = (value: number): string => {
    if (shortNames) return shortNames[value] ?? '';
    const shown = Number((value - shift).toPrecision(12));
    return Number.isInteger(shown) && counts ? formatCount(shown) : formatShort(shown, 8);
  };
  return {
    type: log ? 'logarithmic' : 'linear',
    min: min ?? (counts ? shift : undefined),
    max: max === undefined ? undefined : max + shift,
    reverse,
    grace: min === undefined && !counts ? '3%' : 0,
    bounds: 'data',
    title: { display: Boolean(title), text: title, color: theme.text, padding: 2 },
    ticks: { color: theme.text, callback: label, maxRotation: 0, autoSkip: !names },
    grid: { color: theme.grid, tickLength: 4 },
    border: { color: theme.grid },
    afterBuildTicks(scale: Scale): void {
      // Chart.js would count its ticks from the end of the axis, which is no round number here.
      const even = ticks(scale.min, scale.max, 5).filter((value) => !counts || Number.isInteger(value));
      const powers = log ? powersOfTen(scale, shift) : [];
      scale.ticks = (names?.map((_, i) => i) ?? (powers.length > 1 ? powers : even)).map((value) => ({ value }));
    },
  };
}

function colorOf({ color, opacity = 1 }: Series, theme: Theme): string {
  const solid = typeof color === 'number' ? theme.series[color % theme.series.length] : theme[color];
  return opacity < 1 && /^#\w{6}$/.test(solid)
    ? solid +
        Math.round(255 * opacity)
          .toString(16)
          .padStart(2, '0')
    : solid;
}

export function datasetsOf({ series, x }: Picture, theme: Theme): ChartDataset<'scatter', Dot[]>[] {
  const shift = shiftOf(x);
  return series.map((each) => {
    const color = colorOf(each, theme);
    return {
      label: each.label,
      order: each.front ? -1 : 0,
      data: each.dots.map((dot) => ({ ...dot, x: dot.x + shift })),
      showLine: each.line !== undefined,
      borderColor: color,
      backgroundColor: color,
      borderWidth: each.line ?? 0,
      borderDash: each.dash,
      borderJoinStyle: 'round',
      pointRadius: each.radius ?? (each.line === undefined ? 3 : 0),
      pointHoverRadius: (each.radius ?? 2) + 2,
      pointBorderWidth: (each.shape ?? 0) % SHAPES.length >= 4 ? 1.5 : 0,
      pointStyle: pointStyleOf(each),
      fill: each.band ? '+1' : false,
      clip: each.line === undefined ? 6 : 2,
    };
  });
}

export function optionsOf(picture: Picture, theme: Theme): ChartOptions<'scatter'> {
  const { x, y, series } = picture;
  const dotOf = (item: { datasetIndex: number; index: number } | undefined): Dot | undefined =>
    item && series[item.datasetIndex]?.dots[item.index];
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: 4, right: 10 } },
    interaction: { mode: 'nearest', intersect: false },
    scales: { x: scaleOf(x, theme), y: scaleOf(y, theme) },
    onClick: (_event, [item]) => dotOf(item)?.pick?.(),
    onHover: (_event, [item], chart) => (chart.canvas.style.cursor = dotOf(item)?.pick ? 'pointer' : ''),
    plugins: {
      legend: {
        display: series.filter((each) => each.label).length > 1,
        position: 'bottom',
        labels: {
          color: theme.text,
          usePointStyle: true,
          boxHeight: 7,
          padding: 8,
          generateLabels: (chart) =>
            series.flatMap((each, datasetIndex) => {
              if (!each.label) return [];
              const [color, pointStyle] = [colorOf({ ...each, opacity: 1 }, theme), pointStyleOf(each)];
              const hidden = !chart.isDatasetVisible(datasetIndex);
              return {
                text: each.label,
                datasetIndex,
                hidden,
                pointStyle,
                fontColor: theme.text,
                fillStyle: color,
                strokeStyle: color,
                lineWidth: pointStyle === 'line' ? 2 : 0.5,
                lineDash: each.dash,
              };
            }),
        },
      },
      tooltip: {
        animation: false,
        displayColors: false,
        filter: (_item, index) => index === 0,
        callbacks: {
          title: ([item]) => series[item?.datasetIndex]?.label ?? '',
          label: ({ datasetIndex, dataIndex }) => {
            const dot = dotOf({ datasetIndex, index: dataIndex })!;
            return (
              dot.tip ??
              `${x.title} ${x.counts ? formatCount(dot.x) : formatNumber(dot.x)}, ${y.title} ${formatNumber(dot.y, 5)}`
            );
          },
        },
      },
    },
  };
}

function pointStyleOf({ line, radius, shape = 0 }: Series): 'line' | (typeof SHAPES)[number] {
  return line !== undefined && !radius ? 'line' : SHAPES[shape % SHAPES.length];
}

export function marksPlugin(current: () => { picture: Picture; theme: Theme }): Plugin<'scatter'> {
  return {
    id: 'marks',
    beforeDatasetsDraw({ ctx, chartArea: area, scales }) {
      const { picture, theme } = current();
      ctx.save();
      ctx.setLineDash([4, 4]);
      ctx.strokeStyle = theme.muted;
      ctx.fillStyle = theme.text;
      ctx.font = `11px ${theme.font}`;
      picture.marks?.forEach(({ x, y, label = '' }, i) => {
        const across = x === undefined ? undefined : scales.x.getPixelForValue(x + shiftOf(picture.x));
        const down = y === undefined ? undefined : scales.y.getPixelForValue(y);
        if (
          across !== undefined
            ? across < area.left - 1 || across > area.right + 1
            : down! < area.top || down! > area.bottom
        )
          return;
        ctx.beginPath();
        ctx.moveTo(across ?? area.left, down ?? area.top);
        ctx.lineTo(across ?? area.right, down ?? area.bottom);
        ctx.stroke();
        const toLeft = (across ?? 0) + ctx.measureText(label).width + 8 > area.right;
        ctx.textAlign = toLeft ? 'right' : 'left';
        ctx.fillText(label, (across ?? area.left) + (toLeft ? -5 : 5), (down ?? area.top + 16 + 14 * i) - 4);
      });
      ctx.restore();
    },
  };
}
