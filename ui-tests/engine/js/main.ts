/** What every entry starts with: the layers, the window, and `require`. */

// Classes extend each other across these modules, so the base has to be evaluated first.
import './dom/node';
import './loader/commonjs';
import { installWindow } from './window';
import { createPageDocument, wireLayers } from './wiring';

wireLayers();
createPageDocument();
installWindow();
