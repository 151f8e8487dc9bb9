/** The global `ApplicationServices` that the host gives to apps. The only window's key is `main`. */

export interface WindowInfo {
  /** In CSS pixels. */
  width: number;
  height: number;
  scale: number;
  /** The window's corner on the screen, where the system tells it. */
  x?: number;
  y?: number;
}

export interface ApplicationServices {
  getWindowInfo(key: string): Promise<WindowInfo>;
  /** The page gets a `resize` event once the size has changed. */
  setWindowSize(key: string, width: number, height: number): Promise<void>;
  /** Rejects as unsupported on Wayland and in tests. */
  setWindowPosition(key: string, x: number, y: number): Promise<void>;
}
