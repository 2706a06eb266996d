import { render } from 'preact';
import { App } from './app';
import { followState } from './host';

const root = document.body.appendChild(document.createElement('div'));
let frame = 0;

// A change brings several messages at once. Only the last state before a frame is worth drawing.
void followState((state) => {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => render(<App state={state} />, root));
});
