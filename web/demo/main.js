/** Starts the demo page. */
import { connectCodePanel } from './shell/code-panel.js';
import { byId, notify } from './shell/dom.js';
import { connectFiles } from './shell/files.js';
import { connectKeyboard } from './shell/keyboard.js';
import { connectNavigation } from './shell/navigation.js';
import { player } from './shell/player.js';
import { connectToolbar } from './shell/toolbar.js';

// Canvases do not redraw their text when a font arrives, so it comes first. Without it, a system font will do.
await document.fonts.load('600 16px Outfit').catch(() => []);

const refreshToolbar = connectToolbar();
const navigation = connectNavigation(connectCodePanel());
connectFiles(navigation.presentUnlisted);
connectKeyboard(navigation.turn);
byId('dismiss').onclick = () => notify();

// For the browser's console: try `stage.engine.gravity.x = 1`.
Object.defineProperty(window, 'stage', { get: () => (player.show?.running ? player.show.stage : undefined) });

requestAnimationFrame(function frame(time) {
  requestAnimationFrame(frame);
  player.frame(time);
  refreshToolbar(time);
});
