import { render } from 'preact';
import { App } from './app';
import { followState } from './host';

const root = document.body.appendChild(document.createElement('div'));

void followState((state) => render(<App state={state} />, root));
