// The sign-in form. It shows one refusal at a time and keeps what was typed.
import { useEffect, useState, type ReactNode } from 'react';
import { Keyboard, StyleSheet } from 'react-native';
import { Button } from '../parts/Button';
import { Input } from '../parts/Input';
import { Label } from '../parts/Label';
import { Screen } from '../parts/layout';
import { rules, type Refusal } from '../rules';
import type { Dispatch } from '../state';
import { useTheme } from '../theme';

/** Stands for the round trip to a server. */
const SIGN_IN_MS = 400;

function Complaint({ refusal: { place, message } }: { refusal: Refusal }): ReactNode {
  const backgroundColor = useTheme().dangerSoft;
  return place === 'form' ? (
    <Label testID="sign-in-error" role="alert" tone="danger" style={[styles.alert, { backgroundColor }]}>
      {message}
    </Label>
  ) : (
    <Label testID={`sign-in-${place}-error`} role="alert" size="small" tone="danger">
      {message}
    </Label>
  );
}

export function SignIn({ dispatch }: { dispatch: Dispatch }): ReactNode {
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  const [refusal, setRefusal] = useState<Refusal>();
  const [accepted, setAccepted] = useState<string>();

  useEffect(() => {
    if (accepted === undefined) return undefined;
    const timer = setTimeout(() => dispatch({ type: 'sign-in', account: accepted }), SIGN_IN_MS);
    return () => clearTimeout(timer);
  }, [accepted, dispatch]);

  function submit(): void {
    Keyboard.dismiss();
    const account = rules.account(email);
    const found = rules.refusal(account, password);
    setRefusal(found);
    setAccepted(found ? undefined : account);
  }

  return (
    <Screen testID="sign-in-screen">
      <Button testID="sign-in-back" title="‹ Back" look="link" onPress={() => dispatch({ type: 'back' })} />
      <Label size="title">Sign in</Label>
      <Label tone="muted">Any address will do. Nothing leaves this device.</Label>
      <Input
        testID="sign-in-email"
        aria-label="Email"
        placeholder="Email"
        inputMode="email"
        value={email}
        onChangeText={setEmail}
      />
      {refusal?.place === 'email' && <Complaint refusal={refusal} />}
      <Input
        testID="sign-in-password"
        aria-label="Password"
        placeholder="Password"
        secureTextEntry
        value={password}
        onChangeText={setPassword}
        onSubmitEditing={submit}
      />
      {refusal && refusal.place !== 'email' && <Complaint refusal={refusal} />}
      <Button
        testID="sign-in-submit"
        title={accepted ? 'Signing in…' : 'Continue'}
        disabled={accepted !== undefined}
        onPress={submit}
      />
    </Screen>
  );
}

const styles = StyleSheet.create({
  alert: { padding: 12, borderRadius: 12, overflow: 'hidden' },
});
