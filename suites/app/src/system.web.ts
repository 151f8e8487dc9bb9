// The browser's twin of system.ts. A change of hash stands for a deep link, since it keeps the app's state.

export function onLink(open: (link: string) => void): () => void {
  const follow = (): void => {
    if (location.hash === '') return;
    open(location.hash);
    // With the hash dropped, the same link is a change again the next time.
    history.replaceState(null, '', location.pathname + location.search);
  };
  follow();
  addEventListener('hashchange', follow);
  return () => removeEventListener('hashchange', follow);
}

/** The browser keeps its back button. */
export function onBack(): () => void {
  return () => {};
}
