// The boxes that screens are made of.
import type { ReactNode } from 'react';
import { ScrollView, StyleSheet, View, type ViewProps } from 'react-native';
import { useTheme } from '../theme';

export function Screen({ testID, children }: { testID: string; children: ReactNode }): ReactNode {
  return (
    <View testID={testID} style={styles.screen}>
      <ScrollView keyboardShouldPersistTaps="handled" contentContainerStyle={styles.content}>
        {children}
      </ScrollView>
    </View>
  );
}

export function Row({ style, ...view }: ViewProps): ReactNode {
  return <View style={[styles.row, style]} {...view} />;
}

export function Card(view: ViewProps): ReactNode {
  const theme = useTheme();
  return <Row style={[styles.card, { backgroundColor: theme.card, borderColor: theme.line }]} {...view} />;
}

/** Takes the room that the rest of a row leaves. */
export const { fill } = StyleSheet.create({ fill: { flex: 1, minWidth: 0 } });

const styles = StyleSheet.create({
  screen: { flex: 1 },
  content: { flexGrow: 1, gap: 12, padding: 20 },
  row: { flexDirection: 'row', alignItems: 'center', gap: 12 },
  card: { minHeight: 58, paddingHorizontal: 14, paddingVertical: 6, borderWidth: 1, borderRadius: 14 },
});
