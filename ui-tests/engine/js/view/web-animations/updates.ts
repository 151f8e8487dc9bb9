/** What each frame does for animations: https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events */

import { fire } from '../../dom/event-target';
import { checkpoint } from '../../loop/callbacks';
import { clock } from '../../loop/tasks';
import { layoutState } from '../flush';
import { AnimationPlaybackEvent } from './animation';
import { followCssAnimations } from './css';
import { type Playback, registry } from './playback';
import { tracksOf } from './values';

function isReplaceable({ effect, playState, replaceState }: Playback): boolean {
  return (
    playState === 'finished' &&
    replaceState !== 'removed' &&
    Boolean(effect?.target?.isConnected) &&
    effect!.moment.progress !== null
  );
}

/** https://drafts.csswg.org/web-animations-1/#removing-replaced-animations */
function removeReplaced(): void {
  const finished = [...registry.live].filter(isReplaceable).sort((a, b) => b.order - a.order);
  for (const stack of Map.groupBy(finished, ({ effect }) => effect!.target).values()) {
    if (stack.length < 2) continue;
    const covered = new Set<string>();
    for (const playback of stack) {
      const effect = playback.effect!;
      const before = covered.size;
      for (const longhand of tracksOf(effect).keys()) covered.add(`${effect.pseudoElement} ${longhand}`);
      if (covered.size > before || playback === stack[0] || playback.replaceState !== 'active') continue;
      playback.replaceState = 'removed';
      registry.revision++;
      playback.queueEvent('remove', playback.currentTime, clock.now);
    }
  }
}

const isPlaying = (playback: Playback): boolean =>
  playback.timeline !== null &&
  (playback.pendingTask !== null || (playback.playState === 'running' && playback.rate !== 0));

export function needsFrames(): boolean {
  return registry.events.length > 0 || [...registry.live].some(isPlaying);
}

export function updateAnimations(): void {
  followCssAnimations(false);
  for (const playback of registry.live) {
    playback.runPendingTask();
    playback.followTime();
  }
  removeReplaced();
  for (const playback of registry.live) {
    const matters =
      playback.pendingTask ||
      isPlaying(playback) ||
      (playback.replaceState !== 'removed' && playback.effect?.isRelevant);
    if (!matters) registry.live.delete(playback);
  }
  checkpoint();
  const events = registry.events.splice(0);
  if (events.length > 0) layoutState.changes++;
  events.sort((a, b) => (a.scheduledAt ?? -1) - (b.scheduledAt ?? -1) || a.playback.order - b.playback.order);
  for (const { playback, type, currentTime, timelineTime } of events) {
    fire(playback.object, new AnimationPlaybackEvent(type, { currentTime, timelineTime }));
  }
}
