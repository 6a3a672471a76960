/** Starts the demo page. */
import { connectCodePanel } from './shell/code-panel.js';
import { byId, notify } from './shell/dom.js';
import { connectFiles } from './shell/files.js';
import { connectKeyboard } from './shell/keyboard.js';
import { connectMenu } from './shell/menu.js';
import { connectNavigation } from './shell/navigation.js';
import { connectToolbar } from './shell/toolbar.js';

connectMenu();
connectToolbar();
const navigation = connectNavigation(connectCodePanel());
connectFiles(navigation.presentUnlisted);
connectKeyboard(navigation.turn);
byId('dismiss').onclick = () => notify();
