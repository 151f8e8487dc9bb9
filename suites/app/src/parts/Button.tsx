// A button in one of the app's four looks.
import type { ReactNode } from 'react';
import { Pressable, StyleSheet } from 'react-native';
import { useTheme } from '../theme';
import { Label } from './Label';

const looks = {
  primary: { fill: 'accent', text: 'onAccent' },
  secondary: { fill: 'accentSoft', text: 'accent' },
  danger: { fill: 'dangerSoft', text: 'danger' },
  link: { fill: 'page', text: 'accent' },
} as const;

interface Props {
  testID: string;
  title: string;
  look?: keyof typeof looks;
  disabled?: boolean;
  onPress: () => void;
}

export function Button({ title, look = 'primary', ...pressable }: Props): ReactNode {
  const backgroundColor = useTheme()[looks[look].fill];
  return (
    <Pressable
      role="button"
      style={({ pressed }) => [
        styles.button,
        look === 'link' && styles.link,
        { backgroundColor, opacity: pressed || pressable.disabled ? 0.7 : 1 },
      ]}
      {...pressable}
    >
      <Label size="strong" tone={looks[look].text}>
        {title}
      </Label>
    </Pressable>
  );
}

const styles = StyleSheet.create({
  button: { minHeight: 48, paddingHorizontal: 20, borderRadius: 12, alignItems: 'center', justifyContent: 'center' },
  link: { minHeight: 44, paddingLeft: 0, alignSelf: 'flex-start' },
});
