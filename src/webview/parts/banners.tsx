// Where what is shown is not all that it seems: a changed file, choices that wait, an analysis that is not saved.
import type { ComponentChildren, VNode } from 'preact';
import { listOf, quote } from '../../report/format';
import type { Outdated, PanelState } from '../../report/protocol';
import { act, edit } from '../host';

function Banner({ text, children }: { text: string; children: ComponentChildren }): VNode {
  return (
    <p class="banner" role="status">
      {text} {children}
    </p>
  );
}

const link = (label: string, run: () => void): VNode => (
  <button class="link" onClick={run}>
    {label}
  </button>
);

export const stopTesting = (): void => edit({ type: 'useFiles', files: { test: null } });

function FileBanner({ role, name, form, hasResult }: Outdated & { hasResult: boolean }): VNode {
  const still = hasResult ? ' This result is from what it held before.' : '';
  if (form === 'deleted') {
    return (
      <Banner text={`${name} is gone: it was deleted, moved, or closed unsaved.${still}`}>
        {link('Choose the file…', () => act({ name: 'pickFile', role }))}
        {role === 'test' && link('Stop testing on it', stopTesting)}
      </Banner>
    );
  }
  return (
    <Banner text={`${name} has ${form === 'edited' ? 'been edited' : 'changed'} since it was read.${still}`}>
      {link('Read it and fit again', () => act({ name: 'refit' }))}
    </Banner>
  );
}

export function Banners({ outdated, result, dormant, source, title }: PanelState): VNode {
  return (
    <>
      {outdated && <FileBanner {...outdated} hasResult={result !== null} />}
      {dormant.length > 0 && (
        <Banner
          text={`The file as it is read has no ${listOf(dormant.map(quote), 4, 'or')}. Those choices are kept until it does.`}
        >
          {link('Forget them', () => edit({ type: 'forget', names: dormant }))}
        </Banner>
      )}
      {source?.isSaved === false && (
        <Banner text={`These choices differ from those in ${title}.`}>
          {link('Save them', () => act({ name: 'saveSource' }))}
          {link('Revert to the file', () => act({ name: 'revertSource' }))}
        </Banner>
      )}
    </>
  );
}
