/**
 * Names the members of the web platform that the host lacks, when an error is about one. They are left undefined,
 * so that libraries can detect that and fall back, and QuickJS then says no more than "not a function".
 */

const MISSING: Record<string, string> = {
  Element:
    'animate getAnimations attachShadow requestFullscreen requestPointerLock computedStyleMap showPopover hidePopover togglePopover getAttributeNode',
  HTMLMediaElement: 'play pause canPlayType',
  HTMLInputElement: 'showPicker setRangeText',
  HTMLCanvasElement: 'toDataURL toBlob',
  SVGElement: 'getBBox getCTM getScreenCTM getTotalLength getPointAtLength createSVGPoint',
  Document: 'execCommand startViewTransition createNodeIterator evaluate implementation caretRangeFromPoint write',
  Range: 'cloneRange selectNode insertNode deleteContents extractContents',
  Navigator: 'clipboard geolocation mediaDevices permissions serviceWorker sendBeacon share',
  Intl: 'Segmenter ListFormat RelativeTimeFormat DisplayNames Locale DurationFormat',
  URL: 'createObjectURL revokeObjectURL',
  Crypto: 'subtle',
  CSS: 'registerProperty',
  ReadableStream: 'getReader pipeThrough pipeTo',
};

/** The missing member that a piece of code names last, as in `Element.animate`. */
export function missingMemberIn(code: string): string | undefined {
  for (const [, name] of [...code.matchAll(/\.(\w+)/g)].reverse()) {
    const owner = Object.keys(MISSING).find((each) => MISSING[each].split(' ').includes(name));
    if (owner) return `${owner}.${name}`;
  }
  return undefined;
}
