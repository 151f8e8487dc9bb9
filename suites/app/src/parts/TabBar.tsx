// The two tabs of a signed-in user.
import type { ReactNode } from 'react';
import { Pressable, StyleSheet, View } from 'react-native';
import type { Dispatch, Tab } from '../state';
import { useTheme } from '../theme';
import { Label } from './Label';

const tabs: [Tab, string][] = [
  ['todos', 'Todos'],
  ['settings', 'Settings'],
];

export function TabBar({ current, dispatch }: { current: Tab; dispatch: Dispatch }): ReactNode {
  const theme = useTheme();
  return (
    <View role="tablist" style={[styles.bar, { backgroundColor: theme.card }]}>
      {tabs.map(([tab, title]) => (
        <Pressable
          key={tab}
          testID={`tab-${tab}`}
          role="tab"
          aria-selected={tab === current}
          style={[styles.tab, { borderColor: tab === current ? theme.accent : theme.line }]}
          onPress={() => dispatch({ type: 'select-tab', tab })}
        >
          <Label size="strong" tone={tab === current ? 'accent' : 'muted'}>
            {title}
          </Label>
        </Pressable>
      ))}
    </View>
  );
}

const styles = StyleSheet.create({
  bar: { flexDirection: 'row' },
  tab: { flex: 1, minHeight: 56, alignItems: 'center', justifyContent: 'center', borderTopWidth: 2 },
});
