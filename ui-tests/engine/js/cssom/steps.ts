/** The extension points of the CSSOM: what it tells the layer that draws. */

export const cssomSteps = {
  /** The rules that apply to the page may have changed. */
  sheetsChanged: [] as (() => void)[],
  viewportChanged: [] as (() => void)[],
};

export function sheetsChanged(): void {
  for (const subscriber of cssomSteps.sheetsChanged) subscriber();
}
