/** `ApplicationServices`: the app's control over its own window. */

import type * as api from '../../types/services';
import { setViewport } from '../cssom/media';
import { current } from '../dom/current';
import { native } from '../native';

const MAX_SIDE = 4096;
const { desktop } = native;

function requireWindow(key: string): void {
  if (key !== 'main') throw new RangeError(`there is no window ${JSON.stringify(key)}; the only one is "main"`);
}

export const ApplicationServices: api.ApplicationServices = {
  async getWindowInfo(key) {
    requireWindow(key);
    const position = desktop?.position();
    return { ...current.viewport, ...(position && { x: position[0], y: position[1] }) };
  },

  async setWindowSize(key, width, height) {
    requireWindow(key);
    const most = Math.floor(MAX_SIDE / Math.max(current.viewport.scale, 1));
    if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= most)) {
      throw new RangeError(`a window's sides must be whole numbers from 1 to ${most}, not ${width} and ${height}`);
    }
    if (desktop?.resize(width, height) ?? true) setViewport({ ...current.viewport, width, height });
  },

  async setWindowPosition(key, x, y) {
    requireWindow(key);
    if (!Number.isFinite(x) || !Number.isFinite(y))
      throw new RangeError(`a position must be finite, not ${x} and ${y}`);
    if (!desktop) throw new Error('moving a window is unsupported in a windowless test');
    desktop.moveTo(x, y);
  },
};
