// Takes pictures of every section and state of the panel into out/screenshots, and renews those of the README.
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Editor } from './editor/driver';
import { PanelDriver } from './editor/panel';

const LOOKS = { light: 'Light Modern', dark: 'Dark Modern', contrast: 'Dark High Contrast', narrow: 'Light Modern' };
const IN_README = { summary: 'light-summary', descent: 'dark-descent', diagnostics: 'light-classes' };

/** Made up, with names as long as real ones get. */
function listings(): string {
  const groups = ['Bronx', 'Brooklyn', 'Manhattan', 'Queens', 'Staten Island'];
  const rooms = ['Entire home or apartment', 'Private room in a shared flat'];
  const rows = Array.from({ length: 90 }, (_, i) => {
    const [homes, nights] = [i % 7, (i * 11) % 13];
    const price = 80 + 9 * (i % 5) - 30 * (i % 2) + 4 * homes + ((i * 37) % 29);
    return [i + 1, groups[i % 5], rooms[i % 2], i % 9 ? homes : '', nights, price].join();
  });
  const counts = 'calculated_host_listings_count_entire_homes,calculated_host_listings_count_private_rooms';
  return [`id,neighbourhood_group,room_type,${counts},price_per_night_in_dollars`, ...rows].join('\n');
}

async function tour(editor: Editor, look: string): Promise<void> {
  const narrow = look === 'narrow';
  const shoot = async (name: string): Promise<void> => {
    const layOut = async (width: number): Promise<void> => {
      if (!narrow) return;
      await editor.page.setViewportSize({ width: 1280, height: 800 });
      await editor.palette('View: Toggle Primary Side Bar Visibility');
      await editor.page.setViewportSize({ width, height: 800 });
    };
    await layOut(448);
    await editor.screenshot(`out/screenshots/${look}-${name}.png`);
    await layOut(1280);
  };
  const open = async (file: string): Promise<PanelDriver> => {
    await editor.palette('View: Close All Editors');
    return PanelDriver.fit(editor, file);
  };
  const visit = async (panel: PanelDriver, tab: string, name = tab.toLowerCase()): Promise<void> => {
    await panel.tab(tab);
    await shoot(name);
  };

  let panel = await open('houses.csv');
  for (const tab of ['Summary', 'Statistics', 'Diagnostics', 'Data', 'Predict']) await visit(panel, tab);
  await panel.type('Penalty λ', 'cv');
  await visit(panel, 'Validation');
  panel = await open('listings.csv');
  await panel.type('Learning rate', '0.5');
  for (const tab of ['Summary', 'Statistics', 'Diagnostics', 'Descent', 'Data', 'Predict'])
    await visit(panel, tab, `long-${tab.toLowerCase()}`);
  await panel.type('Penalty λ', 'cv');
  await visit(panel, 'Validation', 'long-validation');
  await panel.field('Target').selectOption('neighbourhood_group');
  await panel.type('Penalty λ', '1,000');
  await visit(panel, 'Diagnostics', 'long-classes');
  await visit(await open('admissions.csv'), 'Diagnostics', 'classes');

  panel = await open('study-hours.csv');
  await panel.tab('Descent');
  for (let step = 0; step < 16; step++) await panel.button('Step').click();
  await panel.frame.evaluate('scrollTo(0, 0)');
  await shoot('descent');
  await panel.tab('Summary');
  await panel.type('Learning rate', '2e-8');
  await panel.settled();
  await panel.field('Solver').selectOption('gradient-descent');
  await panel.shows(/Fitting…/);
  await shoot('working');

  await open('broken.csv');
  await shoot('failed');
  await editor.palette('Fit Regression: Minimize Function');
  panel = await PanelDriver.find(editor, 'Minimize Function', '.invitation');
  await shoot('empty');
  await panel.button("Rosenbrock's banana").click();
  await panel.shows(/came to rest/);
  await shoot('minimize');
}

async function takeAll(): Promise<void> {
  mkdirSync('out/screenshots', { recursive: true });
  const parent = mkdtempSync(join(tmpdir(), 'pictures-'));
  const folder = join(parent, 'examples');
  cpSync('examples', folder, { recursive: true });
  writeFileSync(join(folder, 'broken.csv'), 'area,price\n62,180\n75,1,210\n90,260\n');
  writeFileSync(join(folder, 'listings.csv'), listings());
  for (const [look, theme] of Object.entries(LOOKS)) {
    const editor = await Editor.start({
      vsix: 'fit-regression.vsix',
      settings: { 'workbench.colorTheme': `Default ${theme.replace('Dark High', 'High')}` },
    });
    try {
      await editor.open(folder);
      await tour(editor, look);
    } finally {
      await editor.stop();
    }
  }
  rmSync(parent, { recursive: true });
  for (const [name, taken] of Object.entries(IN_README))
    copyFileSync(`out/screenshots/${taken}.png`, `media/screenshots/${name}.png`);
}

void takeAll();
