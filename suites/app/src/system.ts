// What iOS and Android send to the app: deep links and the back button. system.web.ts is the browser's twin.
import { BackHandler, Linking } from 'react-native';

/** Calls `open` with the launch link and each later one. Returns the way to stop. */
export function onLink(open: (link: string) => void): () => void {
  void Linking.getInitialURL().then((url) => url && open(url));
  const subscription = Linking.addEventListener('url', ({ url }) => open(url));
  return () => subscription.remove();
}

/** Calls `back` in place of leaving the app. Returns the way to stop. */
export function onBack(back: () => void): () => void {
  const subscription = BackHandler.addEventListener('hardwareBackPress', () => {
    back();
    return true;
  });
  return () => subscription.remove();
}
