// A text field that the system leaves alone: AutoFill sheets and corrections swallow a test's keystrokes.
import type { ReactNode } from 'react';
import { StyleSheet, TextInput, type TextInputProps } from 'react-native';
import { useTheme } from '../theme';

export function Input({ style, ...input }: TextInputProps): ReactNode {
  const theme = useTheme();
  return (
    <TextInput
      autoCapitalize="none"
      autoComplete="off"
      autoCorrect={false}
      spellCheck={false}
      importantForAutofill="no"
      // With any other content type, iOS offers to save the password.
      textContentType={input.secureTextEntry ? 'oneTimeCode' : 'none'}
      // Lets a driver that can only type replace the text.
      selectTextOnFocus
      placeholderTextColor={theme.muted}
      style={[styles.input, { color: theme.text, backgroundColor: theme.card, borderColor: theme.line }, style]}
      {...input}
    />
  );
}

const styles = StyleSheet.create({
  input: { minHeight: 48, paddingHorizontal: 14, borderWidth: 1, borderRadius: 12, fontSize: 16 },
});
