/** What both entries start with: the window, and `require`. */

import './web/window';
import './loader/commonjs';
