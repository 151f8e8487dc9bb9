/** The little that the loaders do with absolute paths. */

export const dirname = (path: string): string => path.slice(0, Math.max(1, path.lastIndexOf('/')));

export const fileUrl = (path: string): string => `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;

/** Leaves anything but a `file:` URL as it is. */
export const pathOfUrl = (url: string): string =>
  url.startsWith('file://') ? decodeURIComponent(url.slice('file://'.length).replace(/[?#].*/, '')) : url;
