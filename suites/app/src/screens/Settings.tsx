// The account, two switches and the way out.
import type { ReactNode } from 'react';
import { Switch } from 'react-native';
import { Button } from '../parts/Button';
import { Label } from '../parts/Label';
import { Card, fill, Screen } from '../parts/layout';
import type { Preferences } from '../rules';
import type { Dispatch } from '../state';

const switches: [name: keyof Preferences, testID: string, title: string][] = [
  ['notifications', 'settings-notifications', 'Notifications'],
  ['darkMode', 'settings-dark-mode', 'Dark mode'],
];

interface Props {
  account: string;
  preferences: Preferences;
  dispatch: Dispatch;
}

export function Settings({ account, preferences, dispatch }: Props): ReactNode {
  return (
    <Screen testID="settings-screen">
      <Label size="title">Settings</Label>
      <Card>
        <Label style={fill}>Account</Label>
        <Label testID="settings-email" tone="muted">
          {account}
        </Label>
      </Card>
      {switches.map(([name, testID, title]) => (
        <Card key={name}>
          <Label style={fill}>{title}</Label>
          {/* Not every driver can read a switch, but all of them can read text. */}
          <Label testID={`${testID}-state`} size="small" tone="muted">
            {preferences[name] ? 'On' : 'Off'}
          </Label>
          <Switch
            testID={testID}
            aria-label={title}
            value={preferences[name]}
            onValueChange={() => dispatch({ type: 'flip', name })}
          />
        </Card>
      ))}
      <Button
        testID="settings-sign-out"
        title="Sign out"
        look="danger"
        onPress={() => dispatch({ type: 'sign-out' })}
      />
    </Screen>
  );
}
