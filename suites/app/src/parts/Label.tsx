// Text in the app's type scale and colours.
import type { ReactNode } from 'react';
import { StyleSheet, Text, type TextProps } from 'react-native';
import { useTheme, type Theme } from '../theme';

interface Props extends TextProps {
  size?: keyof typeof sizes;
  tone?: keyof Theme;
}

export function Label({ size = 'body', tone = 'text', style, ...text }: Props): ReactNode {
  const color = useTheme()[tone];
  return <Text role={size === 'title' ? 'heading' : undefined} style={[sizes[size], { color }, style]} {...text} />;
}

/** A short text on a tinted pill. The test id is the text's own, so that every driver reads it. */
export function Badge({ testID, text }: { testID: string; text: string }): ReactNode {
  const backgroundColor = useTheme().accentSoft;
  return (
    <Label testID={testID} size="strong" tone="accent" style={[styles.badge, { backgroundColor }]}>
      {text}
    </Label>
  );
}

const sizes = StyleSheet.create({
  title: { fontSize: 30, lineHeight: 36, fontWeight: '700', letterSpacing: -0.5 },
  strong: { fontSize: 15, lineHeight: 20, fontWeight: '600' },
  body: { fontSize: 16, lineHeight: 22 },
  small: { fontSize: 13, lineHeight: 18 },
});

const styles = StyleSheet.create({
  badge: { paddingHorizontal: 12, paddingVertical: 5, borderRadius: 15, overflow: 'hidden' },
});
