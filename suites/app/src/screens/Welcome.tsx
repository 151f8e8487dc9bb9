// Three pages of introduction that end at sign-in.
import { useState, type ReactNode } from 'react';
import { StyleSheet, View } from 'react-native';
import { Button } from '../parts/Button';
import { Label } from '../parts/Label';
import { fill, Row, Screen } from '../parts/layout';
import { rules } from '../rules';
import type { Dispatch } from '../state';
import { useTheme } from '../theme';

/** A stopwatch whose hand moves on with each page. */
function Stopwatch({ degrees }: { degrees: number }): ReactNode {
  const theme = useTheme();
  return (
    <View aria-hidden style={styles.watch}>
      <View style={[styles.crown, { backgroundColor: theme.accent }]} />
      <View style={[styles.dial, { borderColor: theme.accent, backgroundColor: theme.accentSoft }]}>
        <View style={[styles.hand, { backgroundColor: theme.accent, transform: [{ rotate: `${degrees}deg` }] }]} />
      </View>
    </View>
  );
}

function Progress({ current }: { current: number }): ReactNode {
  const theme = useTheme();
  return (
    <Row>
      {rules.pages.map(({ title }, index) => (
        <View key={title} style={[fill, styles.step, { borderColor: index <= current ? theme.accent : theme.line }]}>
          <Label size="small" tone={index === current ? 'accent' : 'muted'}>
            {title}
          </Label>
        </View>
      ))}
    </Row>
  );
}

export function Welcome({ dispatch }: { dispatch: Dispatch }): ReactNode {
  const [index, setIndex] = useState(0);
  const page = rules.pages[index] ?? rules.pages[0];
  return (
    <Screen testID="welcome-screen">
      <Progress current={index} />
      <View style={styles.hero}>
        <Stopwatch degrees={40 + index * 110} />
        <Label testID="welcome-title" size="title">
          {page.title}
        </Label>
        <Label tone="muted" style={styles.text}>
          {page.text}
        </Label>
      </View>
      {index < rules.pages.length - 1 ? (
        <Button key="next" testID="welcome-next" title="Next" onPress={() => setIndex(index + 1)} />
      ) : (
        <Button testID="welcome-get-started" title="Get started" onPress={() => dispatch({ type: 'open-sign-in' })} />
      )}
    </Screen>
  );
}

const styles = StyleSheet.create({
  step: { borderTopWidth: 4, paddingTop: 6 },
  hero: { flexGrow: 1, alignItems: 'center', justifyContent: 'center', gap: 12 },
  text: { maxWidth: 300, textAlign: 'center' },
  watch: { alignItems: 'center', gap: 4, marginBottom: 16 },
  crown: { width: 32, height: 10, borderRadius: 5 },
  dial: { width: 128, height: 128, borderRadius: 64, borderWidth: 8, alignItems: 'center' },
  hand: { width: 8, height: 48, marginTop: 12, borderRadius: 4, transformOrigin: '4px 44px' },
});
