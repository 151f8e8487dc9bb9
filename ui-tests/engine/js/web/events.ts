/** The events of the APIs in this folder. */

import { defineEvent } from '../dom/define-event';
import { Event } from '../dom/event-target';

const anything = null as unknown;

export const ProgressEvent = defineEvent('ProgressEvent', Event, { lengthComputable: false, loaded: 0, total: 0 });
export const CloseEvent = defineEvent('CloseEvent', Event, { wasClean: false, code: 0, reason: '' });
export const ClipboardEvent = defineEvent('ClipboardEvent', Event, { clipboardData: anything });
export const PageTransitionEvent = defineEvent('PageTransitionEvent', Event, { persisted: false });
export const StorageEvent = defineEvent('StorageEvent', Event, {
  key: anything,
  oldValue: anything,
  newValue: anything,
  url: '',
  storageArea: anything,
});

export function progressEvent(type: string, loaded: number, total: number): Event {
  return new ProgressEvent(type, { lengthComputable: total > 0, loaded, total });
}
